#include <boost/test/unit_test.hpp>
#include <limits>
#include <set>

#include "sayso/core/tbb_executor.hpp"
#include "sayso/fusion/logistic_fusion.hpp"
#include "sayso/verification/adaptors/normalised.hpp"
#include "sayso/verification/hybrid_verifier.hpp"
#include "sayso/verification/identify.hpp"
#include "support/checks.hpp"
#include "support/toy_speakers.hpp"

BOOST_AUTO_TEST_SUITE(decisions)

using support::toy_take;
using support::toy_takes;
using plain = sayso::basic_verifier<support::toy_scorer>;
using with_cohort = sayso::basic_verifier<sayso::normalised<support::toy_scorer, sayso::s_norm>>;

template <class Verifier>
const Verifier& world() {
  static const auto trained = Verifier::train(support::toy_background(120));
  return trained;
}

/// The share accepted when new speakers are enrolled, and `attempt(claimant, k)` is tried on each.
template <class Verifier, class Attempt>
double accepted(const Verifier& verifier, const std::string& text, std::uint64_t takes, Attempt attempt,
                sayso::verify_options options = {}) {
  double count = 0;
  for (std::uint64_t claimant = 1000; claimant < 1200; ++claimant) {
    const auto speaker = verifier.enrol(toy_takes(claimant, text, takes));
    for (std::uint64_t k = 0; k < 15; ++k)
      count += verifier.verify(speaker, attempt(claimant, k).speech, options).accepted();
  }
  return count / 3000;
}

auto impostor_saying(const std::string& text) {
  return [text](std::uint64_t claimant, std::uint64_t k) { return toy_take(claimant * 100 + k, text, 0); };
}

auto claimant_saying(const std::string& text) {
  return [text](std::uint64_t claimant, std::uint64_t k) { return toy_take(claimant, text, 50 + k); };
}

BOOST_AUTO_TEST_CASE(the_false_accept_rate_holds_for_new_speakers_phrases_and_any_number_of_takes) {
  for (const char* text : {"red", "not in the background"})
    for (const std::uint64_t takes : {1U, 4U, 12U}) BOOST_TEST_CONTEXT(text << ", " << takes << " takes") {
        const double rate = accepted(world<with_cohort>(), text, takes, impostor_saying(text));
        BOOST_TEST(rate > 0.003);
        BOOST_TEST(rate < 0.025);
      }
  BOOST_TEST(accepted(world<with_cohort>(), "red", 3, claimant_saying("red")) > 0.9);
}

BOOST_AUTO_TEST_CASE(the_rate_can_change_without_training) {
  BOOST_TEST(accepted(world<plain>(), "red", 3, impostor_saying("red"), {0.1}) == 0.1,
             boost::test_tools::tolerance(0.35));
  const auto speaker = world<plain>().enrol(toy_takes(1000, "red", 3));
  BOOST_TEST(!world<plain>().verify(speaker, toy_take(1000, "red", 9)).extrapolated);
  BOOST_TEST(world<plain>().verify(speaker, toy_take(1000, "red", 9), {1e-6}).extrapolated);
}

BOOST_AUTO_TEST_CASE(the_right_speaker_saying_other_words_is_rejected) {
  BOOST_TEST(accepted(world<plain>(), "red", 3, claimant_saying("green")) < 0.01);
}

BOOST_AUTO_TEST_CASE(a_lenient_rate_does_not_let_other_words_in) {
  BOOST_TEST(accepted(world<plain>(), "red", 3, claimant_saying("green"), {0.9}) < 0.01);
  BOOST_TEST(accepted(world<plain>(), "red", 3, claimant_saying("red"), {0.9}) > 0.97);
}

BOOST_AUTO_TEST_CASE(doubtful_words_keep_a_score_below_any_threshold) {
  const sayso::likelihood_ratios doubtful{.overall = 2, .speaker = 9, .phrase = -1};
  BOOST_TEST(doubtful.score_against(-3) < -3);
  BOOST_TEST(doubtful.score_against(5) == 2);
  BOOST_TEST((sayso::likelihood_ratios{.overall = 2, .speaker = 9, .phrase = 0.1}.score_against(-3)) == 2);
}

BOOST_AUTO_TEST_CASE(a_hybrid_learns_which_part_to_trust) {
  using hybrid = sayso::hybrid_verifier<sayso::logistic_fusion, plain, support::toy_scorer>;
  static_assert(sayso::scorer<hybrid>);
  const auto background = support::toy_background(120);
  const auto weak = plain::train(background, {.scorer = {1}});
  const auto both = hybrid::train(background, {.scorer = {.parts = {{1}, {6}}}});
  BOOST_TEST(accepted(weak, "red", 3, claimant_saying("red")) < 0.3);
  BOOST_TEST(accepted(both, "red", 3, claimant_saying("red")) > 0.9);
}

BOOST_AUTO_TEST_CASE(calibration_never_tries_a_speaker_that_the_scorer_was_trained_on) {
  struct remembers : support::toy_scorer {
    std::set<std::string> seen;
    static remembers train(std::span<const sayso::utterance> background, const options& settings,
                           const sayso::execution&) {
      remembers world{{settings.features}, {}};
      for (const auto& spoken : background) world.seen.insert(spoken.speaker);
      return world;
    }
    [[nodiscard]] prepared prepare(const sayso::utterance& spoken) const {
      sayso::require(!seen.contains(spoken.speaker), spoken.speaker, " was seen in training");
      return toy_scorer::prepare(spoken);
    }
  };
  const auto tried = sayso::train_and_try<remembers>(support::toy_background(9), {});
  BOOST_TEST(tried.trials.size() > 100U);
  BOOST_TEST(tried.scorer.seen.size() == 9U);
}

BOOST_AUTO_TEST_CASE(the_claimant_is_left_out_of_the_cohort) {
  using scorer = with_cohort::scorer_type;
  const auto score_with_speakers = [](std::uint64_t speakers) {
    const auto cohort = scorer::train(support::toy_background(speakers));
    const auto take = cohort.prepare(toy_take(8, "red", 0));
    sayso::workspace scratch;
    return cohort.score(cohort.enrol(std::span(&take, 1)), cohort.prepare(toy_take(8, "red", 1)), scratch)
        .speaker;
  };
  BOOST_TEST(score_with_speakers(9) == score_with_speakers(8), boost::test_tools::tolerance(1e-12));
}

BOOST_AUTO_TEST_CASE(thresholds_from_the_takes_worked_by_hand) {
  // One-frame takes at 0, 1 and 5 are the points 0, 2 and 10. The last is 6 from the mean of all, and 9 from
  // the others'.
  std::vector<sayso::matrix<float>> takes{{{0}}, {{5}}, {{1}}};
  const auto verdict_under = [&](sayso::threshold_rule rule) {
    const auto verifier = plain::train({}, {.scorer = {1}, .decision = {.threshold = rule}});
    return verifier.verify(verifier.enrol(takes), sayso::matrix<float>{{6}});
  };
  const auto strict = verdict_under(sayso::threshold_rule::training_takes);
  const auto fair = verdict_under(sayso::threshold_rule::leave_one_out);
  BOOST_TEST(strict.threshold == -36.0, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(fair.threshold == -81.0, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(!strict.accepted());
  BOOST_TEST(fair.accepted());
  takes.resize(1);
  BOOST_CHECK_EXCEPTION(verdict_under(sayso::threshold_rule::leave_one_out), std::invalid_argument,
                        support::mentions("2 takes"));
}

BOOST_AUTO_TEST_CASE(one_bad_attempt_does_not_touch_the_rest_of_a_batch) {
  const auto& verifier = world<with_cohort>();
  const auto speaker = verifier.enrol(toy_takes(1000, "Red", 3));
  auto spoilt = sayso::zero_matrix(2, support::toy_features);
  spoilt(0, 0) = std::numeric_limits<float>::quiet_NaN();
  const std::vector<sayso::utterance> attempts{
      {spoilt}, toy_take(1000, "green", 9), {toy_take(1000, "Red", 9).speech, " RED "}};
  const auto verdicts = verifier.verify_all(speaker, attempts, {}, {sayso::tbb_executor(2)});
  BOOST_CHECK(verdicts[0].outcome == sayso::decision::unscorable);
  BOOST_CHECK(verdicts[1].why == sayso::reason::not_enrolled);
  BOOST_TEST(verdicts[2].accepted());
  BOOST_TEST(verdicts[2].score == verifier.verify(speaker, attempts[2]).score);
}

BOOST_AUTO_TEST_CASE(a_speaker_belongs_to_one_world_but_can_move) {
  const auto other = plain::train(support::toy_background(30));
  const auto speaker = world<plain>().enrol(toy_takes(1000, "red", 3));
  const auto attempt = toy_take(1000, "red", 9);
  BOOST_CHECK_EXCEPTION((void)other.verify(speaker, attempt), std::invalid_argument,
                        support::mentions("another world"));
  BOOST_CHECK_EXCEPTION((void)other.verify({}, attempt), std::invalid_argument,
                        support::mentions("not enrolled"));
  BOOST_TEST(other.verify(other.enrol(speaker.takes), attempt).accepted());
}

BOOST_AUTO_TEST_CASE(added_takes_give_the_model_of_all_takes) {
  const auto& verifier = world<plain>();
  const auto takes = toy_takes(1000, "red", 3);
  const auto grown = verifier.add_takes(verifier.enrol({takes[0], takes[1]}), std::vector{takes[2].speech});
  BOOST_TEST(sayso::fingerprint_of(grown.inner) == sayso::fingerprint_of(verifier.enrol(takes).inner));
}

BOOST_AUTO_TEST_CASE(training_does_not_depend_on_the_threads) {
  const auto parallel = with_cohort::train(support::toy_background(120), {}, {sayso::tbb_executor(2)});
  BOOST_TEST(parallel.fingerprint() == world<with_cohort>().fingerprint());
}

BOOST_AUTO_TEST_CASE(a_background_that_is_too_small_is_refused) {
  BOOST_CHECK_EXCEPTION(plain::train(support::toy_background(3)), std::invalid_argument,
                        support::mentions("too small"));
  std::vector<sayso::utterance> no_repeats;
  for (std::uint64_t speaker = 0; speaker < 30; ++speaker) no_repeats.push_back(toy_take(speaker, "red", 0));
  BOOST_CHECK_EXCEPTION(plain::train(no_repeats), std::invalid_argument, support::mentions("twice"));
}

BOOST_AUTO_TEST_CASE(identification_keeps_strangers_out_however_many_are_enrolled) {
  std::vector<plain::speaker_model> speakers;
  for (std::uint64_t each = 1000; each < 1020; ++each)
    speakers.push_back(world<plain>().enrol(toy_takes(each, "red", 5)));
  int found = 0;
  for (std::uint64_t each = 1000; each < 1020; ++each)
    found += sayso::identify(world<plain>(), speakers, {toy_take(each, "red", 9).speech}, {0.1}).speaker ==
             each - 1000;
  int strangers = 0;
  for (std::uint64_t each = 2000; each < 2500; ++each)
    strangers +=
        sayso::identify(world<plain>(), speakers, toy_take(each, "red", 0), {0.1}).speaker.has_value();
  BOOST_TEST(found >= 16);
  BOOST_TEST(strangers <= 100);  // 10% is 50; testing each speaker at 10% would let in about 400
}

BOOST_AUTO_TEST_SUITE_END()

#include "sayso/verification/dtw_verifier.hpp"

#include <boost/test/unit_test.hpp>
#include <limits>

#include "sayso/verification/listener.hpp"
#include "sayso/verification/review.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/synthetic_voices.hpp"

BOOST_AUTO_TEST_SUITE(dtw_verification)

using verifier = sayso::dtw_verifier<sayso::weighted_euclidean, sayso::slanted_band, sayso::s_norm>;
using scorer = sayso::dtw_scorer<>;

const verifier& world() {
  static const auto trained = verifier::train(synthetic::background({"open sesame"}));
  return trained;
}

sayso::audio said(std::uint64_t voice, std::uint64_t take) {
  return *synthetic::voice(voice).say("open sesame", take).speech.sound();
}

const verifier::speaker_model& alice() {
  static const auto enrolled =
      world().enrol({{said(1, 0), "open sesame"}, {said(1, 1), "open sesame"}, {said(1, 2), "open sesame"}});
  return enrolled;
}

BOOST_AUTO_TEST_CASE(accepts_the_speaker_at_any_gain_and_rejects_others) {
  const auto verdict = world().verify(alice(), said(1, 3));
  BOOST_TEST(verdict.accepted());
  int rejected = 0;
  for (std::uint64_t voice = 2; voice < 22; ++voice)
    rejected += world().verify(alice(), said(voice, 3)).outcome == sayso::decision::reject;
  BOOST_TEST(rejected >= 18);
  auto quiet = said(1, 3);
  for (float& sample : quiet.samples) sample /= 64;
  BOOST_TEST(world().verify(alice(), quiet).score == verdict.score, boost::test_tools::tolerance(1e-3));
}

#ifdef SAYSO_COUNTS_ALLOCATIONS
BOOST_AUTO_TEST_CASE(a_warm_workspace_makes_scoring_free_of_allocations) {
  const auto attempt = world().prepare({said(1, 3), "open sesame"});
  sayso::workspace scratch;
  const auto score = [&] { static_cast<void>(world().verify(alice(), attempt, scratch)); };
  BOOST_TEST(support::allocations_in(score) > 0U);
  BOOST_TEST(support::allocations_in(score) == 0U);
}
#endif

BOOST_AUTO_TEST_CASE(bad_input_gets_its_reason) {
  using enum sayso::reason;
  const auto why = [](const sayso::recording& attempt) { return world().verify(alice(), attempt).why; };
  auto spoilt = said(1, 3);
  spoilt.samples[100] = std::numeric_limits<float>::quiet_NaN();
  BOOST_CHECK(why(spoilt) == not_finite);
  BOOST_CHECK(why(sayso::audio{std::vector<float>(8000), 8000}) == no_speech);
  BOOST_CHECK(why(sayso::audio{{0.5F, -0.5F}, 8000}) == too_short);
  BOOST_CHECK(why(sayso::audio{said(1, 3).samples, 16000}) == wrong_sample_rate);
  BOOST_CHECK(why(sayso::zero_matrix(50, 3)) == wrong_dimension);
  const std::vector takes{said(1, 0), sayso::audio{std::vector<float>(8000), 8000}};
  BOOST_CHECK_EXCEPTION((void)world().enrol(takes), sayso::unusable_input, support::mentions("take 2"));
}

BOOST_AUTO_TEST_CASE(scores_worked_by_hand) {
  // Constant one-feature series: the normalised cost is the weighted squared difference, times the
  // (n + m - 1) / (n + m) that comes of the first cell counting once.
  const std::vector<sayso::matrix<float>> takes{{{0}, {0}}, {{2}, {2}}};
  const sayso::matrix<float> attempt{{4}, {4}};
  const auto score = [&](const scorer::options& options,
                         const sayso::dtw_enrolment<sayso::weighted_euclidean>& own = {}) {
    const auto plain = scorer::train({}, options);
    sayso::workspace scratch;
    return plain.score(plain.enrol(takes, own), attempt, scratch) / 0.75;
  };
  const auto close = boost::test_tools::tolerance(1e-6);
  BOOST_TEST(score({}) == -9.0, close);
  BOOST_TEST(score({.enrol_as = sayso::templates::every_take}) == -10.0, close);
  BOOST_TEST(score({.learn_from = sayso::variability::takes}) == -2.25, close);  // g = 1 / 2
  BOOST_TEST(score({}, {.distance = sayso::weighted_euclidean({3})}) == -81.0, close);
}

BOOST_AUTO_TEST_CASE(a_packed_cohort_scores_as_single_pairs_do) {
  sayso::random_source random(1);
  std::vector<sayso::matrix<float>> takes;
  for (std::size_t frames = 20; frames < 40; ++frames)
    takes.push_back(support::random_series(random, frames, 5));
  const auto plain = scorer::train({}, {.enrol_as = sayso::templates::every_take});
  const auto packed = plain.pack(takes);
  const auto model = plain.enrol(std::span(takes).first(2), {.features = sayso::feature_subset{1, 3}});
  const auto model_side = plain.score_packed(model, packed);
  sayso::workspace scratch;
  for (std::size_t i = 0; i < takes.size(); ++i)
    BOOST_TEST(model_side[i] == plain.score(model, takes[i], scratch), boost::test_tools::tolerance(1e-9));
  BOOST_TEST(sayso::is_symmetric(sayso::slanted_band{}));
  BOOST_TEST(!sayso::is_symmetric(sayso::asymmetric{}));
  BOOST_TEST(!sayso::is_symmetric(sayso::warping<>{.ends = sayso::subsequence}));
}

BOOST_AUTO_TEST_CASE(review_names_each_faulty_take) {
  std::vector takes{said(1, 0), said(1, 1), said(1, 2), said(1, 3), said(1, 4)};
  BOOST_TEST(sayso::review(world(), takes).empty());
  const auto is_named = [&](const sayso::audio& last, sayso::take_fault fault) {
    takes.back() = last;
    const auto remarks = sayso::review(world(), takes);
    return std::ranges::all_of(remarks, [](const auto& remark) { return remark.take == 4; }) &&
           std::ranges::count(remarks, fault, &sayso::take_remark::fault) == 1;
  };
  const auto changed = [](auto change) {
    auto sound = said(1, 4);
    const float peak = std::ranges::max(sound.samples);
    for (float& sample : sound.samples) sample = change(sample / peak);
    return sound;
  };
  sayso::random_source random(1);
  auto cut = said(1, 4);
  cut.samples.resize(2400);  // 0.1 s of silence and 0.2 s of speech
  cut.samples.resize(4000);
  using enum sayso::take_fault;
  BOOST_TEST(is_named(changed([](float) { return 0.0F; }), silent));
  BOOST_TEST(is_named(changed([](float x) { return std::clamp(x, -0.2F, 0.2F); }), clipped));
  BOOST_TEST(
      is_named(changed([&](float x) { return x + static_cast<float>(0.07 * random.normal()); }), noisy));
  BOOST_TEST(is_named(cut, too_short));
  BOOST_TEST(is_named(said(2, 4), unlike_the_others));
}

BOOST_AUTO_TEST_CASE(a_stream_gives_the_whole_recording_s_verdict_within_half_a_second) {
  sayso::random_source random(1);
  sayso::audio stream{std::vector<float>(8000), 8000};
  const auto speech = said(1, 3).samples;
  stream.samples.insert(stream.samples.end(), speech.begin(), speech.end());
  const std::size_t speech_end = stream.samples.size() - 800;  // the voice ends on 0.1 s of silence
  stream.samples.resize(stream.samples.size() + 16000);
  for (float& sample : stream.samples) sample += static_cast<float>(3e-4 * random.normal());
  const auto whole = world().verify(alice(), stream);
  BOOST_TEST(whole.accepted());

  for (const std::size_t chunk : {1U, 37U, 160U}) {
    sayso::listener live(world(), alice());
    std::vector<sayso::verdict> verdicts;
    std::size_t heard = 0;
    for (; verdicts.empty() && heard + chunk <= stream.samples.size(); heard += chunk)
      verdicts = live.push(std::span(stream.samples).subspan(heard, chunk));
    BOOST_TEST_REQUIRE(verdicts.size() == 1U);
    BOOST_TEST(verdicts.front().score == whole.score);
    BOOST_TEST(heard <= speech_end + 4000);
    BOOST_TEST(live.finish().empty());
  }
}

BOOST_AUTO_TEST_CASE(a_listener_waits_through_a_pause_in_the_middle_of_the_phrase) {
  auto samples = synthetic::voice(1).say("open", 3).speech.sound()->samples;
  const auto rest = synthetic::voice(1).say("sesame", 3).speech.sound()->samples;
  samples.resize(samples.size() + 4800);
  samples.insert(samples.end(), rest.begin(), rest.end());
  samples.resize(samples.size() + 4000);
  BOOST_TEST(sayso::utterance_detector(8000).push(samples).size() == 2U);
  BOOST_TEST(sayso::listener(world(), alice()).push(samples).size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_speaker_s_own_subset_cannot_use_the_background_s_threshold) {
  const sayso::dtw_enrolment<sayso::weighted_euclidean> own{.features = sayso::feature_subset{0}};
  BOOST_CHECK_EXCEPTION((void)world().enrol(alice().takes, own), std::invalid_argument,
                        support::mentions("leave_one_out"));
}

BOOST_AUTO_TEST_SUITE_END()

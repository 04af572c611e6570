#include <boost/test/unit_test.hpp>

#include "sayso/features/voice_front_end.hpp"
#include "sayso/verification/adaptors/normalised.hpp"
#include "sayso/verification/scorers/residual_dtw_scorer.hpp"
#include "sayso/verification/scorers/supervector_scorer.hpp"
#include "support/checks.hpp"
#include "support/synthetic_voices.hpp"

BOOST_AUTO_TEST_SUITE(voice_scorers)

using front = sayso::voice_front_end<sayso::lpc_cepstra>;

const std::vector<sayso::utterance>& background() {
  static const auto speech = synthetic::background({"red", "green", "blue"}, 8, 2);
  return speech;
}

template <class Scorer>
auto enrolled(const Scorer& world, std::uint64_t voice, const std::string& text) {
  const std::vector takes{world.prepare(synthetic::voice(voice).say(text, 0)),
                          world.prepare(synthetic::voice(voice).say(text, 1))};
  return world.enrol(takes);
}

template <class Scorer>
void check_voices_and_batches(const Scorer& world) {
  sayso::workspace scratch;
  for (const std::string text : {"red", "not in the background"}) {
    std::vector<sayso::directions> attempts;
    for (std::uint64_t voice = 0; voice < 5; ++voice)
      attempts.push_back(world.prepare(synthetic::voice(voice).say(text, 2)));
    for (std::uint64_t voice = 0; voice < 5; ++voice) {
      const auto model = enrolled(world, voice, text);
      const auto scores = world.score_packed(model, world.pack(attempts));
      BOOST_TEST(std::ranges::max(scores) == scores[voice]);
      for (std::size_t i = 0; i < scores.size(); ++i)
        BOOST_CHECK_SMALL(scores[i] - sayso::score_with(world, model, attempts[i], scratch).speaker, 1e-6);
    }
  }
}

BOOST_AUTO_TEST_CASE(residual_warping_tells_new_voices_apart) {
  check_voices_and_batches(sayso::residual_dtw_scorer<front>::train(background(), {.classes = 8}));
}

BOOST_AUTO_TEST_CASE(supervectors_tell_new_voices_apart) {
  const auto world = sayso::supervector_scorer<front>::train(background(), {{.classes = 8}});
  check_voices_and_batches(world);
  BOOST_CHECK_EXCEPTION(
      std::ignore = world.score(sayso::zero_matrix(1, 3), world.prepare(background().front())),
      sayso::unusable_input, support::because(sayso::reason::wrong_dimension));
}

BOOST_AUTO_TEST_CASE(a_models_cohort_scores_are_the_same_when_taken_from_its_takes) {
  using scorer = sayso::residual_dtw_scorer<front>;
  const auto side_under = [](auto norm) {
    const auto world = sayso::normalised<scorer, decltype(norm)>::train(background(), {{.classes = 8}});
    return enrolled(world, 1, "red").model_side;
  };
  const auto direct = side_under(sayso::z_norm{});  // has no attempt side to take them from
  const auto reused = side_under(sayso::s_norm{});
  BOOST_REQUIRE(direct.size() == reused.size() && direct.size() >= 10);
  for (std::size_t i = 0; i < direct.size(); ++i) BOOST_CHECK_SMALL(direct[i].score - reused[i].score, 1e-6);
}

BOOST_AUTO_TEST_CASE(softened_posteriors_are_a_power_of_the_originals) {
  const sayso::mixture_parameters<float> values{{0.2F, 0.8F}, {{0, 1}, {1, -1}}, {{1, 0.5F}, {4, 2}}};
  const sayso::matrix<float> frame{{0.3F, 0.4F}};
  const auto sharp = sayso::gaussian_mixture<float>(values).posteriors(frame);
  const auto soft = sayso::detail::softened(values, 3).posteriors(frame);
  BOOST_TEST(soft(0, 0) / soft(0, 1) == std::cbrt(sharp(0, 0) / sharp(0, 1)),
             boost::test_tools::tolerance(1e-4F));
}

BOOST_AUTO_TEST_CASE(directions_survive_their_bytes_exactly) {
  const sayso::matrix<float> vectors{{0.03F, -0.04F}, {0, 0}};
  const sayso::directions made{sayso::frames_view(vectors)};
  BOOST_CHECK_SMALL(made.unit_vectors()(0, 0) - 0.6F, 0.005F);
  BOOST_TEST(made.unit_vectors()(1, 1) == 0.0F);
  BOOST_CHECK(sayso::directions(made.parameters()).unit_vectors() == made.unit_vectors());
}

BOOST_AUTO_TEST_CASE(takes_are_paired_only_with_the_same_speaker_and_words) {
  std::vector<sayso::utterance> speech;
  for (const auto& [speaker, text, mark] :
       {std::tuple("a", "x", 1.0F), {"b", "x", 2}, {"a", "y", 3}, {"a", "x", 1}})
    speech.push_back({sayso::matrix<float>{{mark}}, text, speaker});
  const auto found = sayso::take_pairs::from(speech);
  BOOST_REQUIRE(found.pairs.size() == 1);
  for (const std::size_t take : {found.pairs[0].first, found.pairs[0].second})
    BOOST_TEST((*found.takes[take].features())(0, 0) == 1.0F);
  speech.pop_back();
  BOOST_CHECK_EXCEPTION(sayso::take_pairs::from(speech), std::invalid_argument, support::mentions("twice"));
}

BOOST_AUTO_TEST_CASE(a_cohort_takes_new_speeds_before_a_speakers_second_take) {
  const std::vector speeds{0.9};
  const auto chosen = sayso::detail::spread_over_speakers(background(), 16, speeds);
  BOOST_TEST(chosen.size() == 3U * 16);
  BOOST_TEST(std::ranges::count(chosen, 0.9, &sayso::detail::cohort_choice::speed) == 3 * 8);
  BOOST_TEST(std::ranges::all_of(chosen, [](const auto& choice) { return choice.utterance % 2 == 0; }));
}

BOOST_AUTO_TEST_SUITE_END()

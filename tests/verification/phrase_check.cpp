#include <boost/test/unit_test.hpp>

#include "sayso/verification/calibration/trial_plan.hpp"
#include "sayso/verification/scorers/phrase_scorer.hpp"
#include "support/checks.hpp"
#include "support/synthetic_voices.hpp"

BOOST_AUTO_TEST_SUITE(phrase_check)

using bytes = sayso::matrix<std::int8_t>;

const sayso::phrase_scorer<>& world() {
  static const auto trained =
      sayso::phrase_scorer<>::train(synthetic::background({"red", "green", "blue"}, 8, 2));
  return trained;
}

sayso::evidence tried(const std::string& text, const sayso::recording& attempt) {
  const std::vector takes{world().prepare(synthetic::voice(1).say(text, 0)),
                          world().prepare(synthetic::voice(1).say(text, 1))};
  sayso::workspace scratch;
  return world().score(world().enrol(takes), world().prepare({attempt, text}), scratch);
}

BOOST_AUTO_TEST_CASE(a_match_worked_by_hand, *boost::unit_test::tolerance(1e-6)) {
  // The path is the diagonal: cosines 1, 0, 1 and 1, for two steps each.
  const sayso::directions a(bytes{{1, 0, 0, 0, 0}, {0, 1, 0, 0, 0}, {0, 0, 1, 0, 0}, {0, 0, 0, 1, 0}});
  const sayso::directions b(bytes{{1, 0, 0, 0, 0}, {0, 0, 0, 0, 1}, {0, 0, 1, 0, 0}, {0, 0, 0, 1, 0}});
  sayso::workspace scratch;
  sayso::phrase_match match;
  match.align({a, {1, 1, 1, 1}}, {b, {1, 1, 1, 1}}, scratch);
  BOOST_TEST(match.steps() == 8U);
  BOOST_TEST(match.mean() == 0.75);
  BOOST_TEST(match.worst_segment(4, 0.8, 0) == 0.5 - 0.8);
  BOOST_TEST(match.worst_segment(100, 0.8, 1) == 0.75 - 0.8);
  // The other four steps lie 0.2 above the usual cosine, and are as long as the segment: half of that is
  // expected.
  BOOST_TEST(match.worst_segment(4, 0.8, 1) == 0.5 - 0.9);
  // Around the frame that differs, distances are 1/2 in 4 steps. The rest match, so its distance is the
  // least.
  BOOST_TEST(match.greatest_contrast(4) == 0.5 / 0.06 - 1);
  BOOST_TEST(match.greatest_contrast(1) == 1 / (1.0 / 7) - 1);
  BOOST_TEST(match.greatest_contrast(5) == 0.0);

  // The louder frame sets a step's weight: 1, 1/4, 1 and 1, whose mean is 13/16.
  match.align({a, {1, 0.25F, 0.1F, 1}}, {b, {1, 0.1F, 1, 1}}, scratch);
  BOOST_TEST(match.mean() == 12.0 / 13);
  BOOST_TEST(match.worst_segment(2, 0.8, 0) == -0.8 * std::sqrt(4.0 / 13));
  BOOST_CHECK_EXCEPTION(match.align({a, {1}}, {b, {1, 1, 1, 1}}, scratch), std::invalid_argument,
                        support::mentions("one weight for each frame"));
}

BOOST_AUTO_TEST_CASE(other_words_and_orders_score_lower_and_halves_are_cut_off) {
  for (const auto& [text, wrong] : {std::pair("red", "green"),
                                    {"open the door", "open the gate"},
                                    {"open the door", "the open door"},
                                    {"please open the door now", "kindly close a window later"}}) {
    const auto right = synthetic::voice(1).say(text, 2).speech;
    const double bound = tried(text, right).phrase.value() - 0.2;
    BOOST_TEST(tried(text, synthetic::voice(1).say(wrong).speech).phrase.value() < bound);
    BOOST_TEST(!tried(text, right).cut_off);
    BOOST_TEST(tried(text, sayso::detail::cut_up(right, false)).cut_off);
  }
}

BOOST_AUTO_TEST_CASE(a_recording_is_cut_off_if_it_leaves_too_little_time_for_the_phrase) {
  const auto cut_off = [](const sayso::speech_timing& timing, bool takes_end_loud = false) {
    auto spoken = world().prepare(synthetic::voice(1).say("green"));
    spoken.spoken.timing = {.seconds = 1, .seconds_after = 0.2, .ends_loud = takes_end_loud};
    const auto model = world().enrol(std::span(&spoken, 1));
    spoken.spoken.timing = timing;
    sayso::workspace scratch;
    return world().score(model, spoken, scratch).cut_off;
  };
  BOOST_TEST(cut_off({.seconds = 0.6, .seconds_after = 0.08}));
  BOOST_TEST(!cut_off({.seconds = 0.6, .seconds_after = 0.12}));
  BOOST_TEST(!cut_off({.seconds = 0.4, .seconds_after = 0.2}));
  BOOST_TEST(cut_off({.seconds = 0.84, .ends_loud = true}));
  BOOST_TEST(!cut_off({.seconds = 0.88, .ends_loud = true}));
  BOOST_TEST(!cut_off({.seconds = 0.84, .ends_loud = true}, true));
}

BOOST_AUTO_TEST_CASE(every_speaker_of_a_lone_phrase_gives_a_wrong_phrase_of_full_length) {
  const auto speech = synthetic::background({"green"}, 8, 2);
  sayso::random_source random(0);
  const auto plan = sayso::detail::trial_planner(speech, false, random).plan(true);
  const auto length_of = [&](std::size_t i) { return plan.utterances[i].speech.sound()->samples.size(); };
  std::size_t full_length = 0;
  for (const auto& model : plan.models)
    for (const auto& [attempt, label] : model.attempts)
      full_length += label == sayso::trial_label::wrong_phrase &&
                     length_of(attempt) == length_of(model.takes.back() + 1);
  BOOST_TEST(full_length == 8U);
}

BOOST_AUTO_TEST_CASE(the_classifier_knows_its_phrases_from_new_voices) {
  for (std::uint64_t voice = 0; voice < 4; ++voice) {
    const auto green = synthetic::voice(voice).say("green").speech;
    BOOST_TEST(world().prepare({green, "green"}).margin.value() > 0.5);
    BOOST_TEST(world().prepare({green, "blue"}).margin.value() < -0.5);
  }
}

BOOST_AUTO_TEST_CASE(only_a_phrase_that_the_classifier_lacks_is_unfamiliar) {
  const auto green = synthetic::voice(1).say("green", 2);
  BOOST_TEST(tried("green", green.speech).familiar);
  BOOST_TEST(!tried("yellow", green.speech).familiar);

  const auto one_phrase = sayso::phrase_scorer<>::train(synthetic::background({"green"}, 8, 2));
  const auto take = one_phrase.prepare(green);
  sayso::workspace scratch;
  BOOST_TEST(!one_phrase.classifier());
  BOOST_TEST(one_phrase.score(one_phrase.enrol(std::span(&take, 1)), take, scratch).familiar);
}

BOOST_AUTO_TEST_SUITE_END()

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "sayso/verification/adaptors/voice_only.hpp"
#include "sayso/verification/adaptors/word_by_word.hpp"
#include "sayso/verification/scorers/dtw_scorer.hpp"
#include "sayso/verification/scorers/hmm_scorer.hpp"
#include "sayso/verification/scorers/nda_scorer.hpp"
#include "support/checks.hpp"
#include "support/synthetic_voices.hpp"

BOOST_AUTO_TEST_SUITE(word_scorers)
using namespace sayso;
using support::because;

using dtw_words = word_by_word<dtw_scorer<>>;
using all_scorers = std::tuple<hmm_scorer<>, nda_scorer<>, dtw_words>;

const std::vector<utterance>& strings() {
  static const auto said =
      synthetic::background({"one two three", "three four two one", "four one", "two four three"}, 8, 1);
  return said;
}

template <scorer S>
const S& world() {
  static const S trained = S::train(strings());
  return trained;
}

template <scorer S>
auto enrolled(const S& scorer, const std::vector<std::string>& texts) {
  std::vector<typename S::prepared> takes;
  takes.reserve(texts.size());
  for (const auto& text : texts) takes.push_back(scorer.prepare(synthetic::voice(1).say(text, takes.size())));
  return scorer.enrol(takes);
}

template <scorer S>
evidence attempt(const S& scorer, const typename S::speaker_model& speaker, std::uint64_t voice,
                 const std::string& said, const std::string& prompt) {
  workspace scratch;
  return score_with(scorer, speaker, scorer.prepare({synthetic::voice(voice).say(said, 9).speech, prompt}),
                    scratch);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(checks_voice_and_words_in_an_order_never_heard, S, all_scorers) {
  static_assert(prompted<S>);
  const auto speaker =
      enrolled(world<S>(), {"one two three four", "four three two one", "two four one three"});
  const std::string prompt = "three one four";
  const evidence right = attempt(world<S>(), speaker, 1, prompt, prompt);
  for (std::uint64_t voice = 2; voice < 8; ++voice)
    BOOST_TEST(attempt(world<S>(), speaker, voice, prompt, prompt).speaker < right.speaker);
  for (const char* wrong : {"one three four", "three two four", "three one four two"})
    BOOST_TEST(attempt(world<S>(), speaker, 1, wrong, prompt).phrase.value() < right.phrase.value(), wrong);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(one_take_enrols_and_bad_attempts_have_reasons, S, all_scorers) {
  const auto speaker = enrolled(world<S>(), {"one two"});
  BOOST_TEST(attempt(world<S>(), speaker, 1, "two one", "two one").speaker >
             attempt(world<S>(), speaker, 5, "two one", "two one").speaker);
  BOOST_CHECK_EXCEPTION(attempt(world<S>(), speaker, 1, "one three", "one three"), unusable_input,
                        because(reason::not_enrolled));
  BOOST_CHECK_EXCEPTION(
      attempt(world<S>(), speaker, 1, "one", "one two one two one two one two one two one two"),
      unusable_input, because(reason::too_short));
}

BOOST_AUTO_TEST_CASE(an_unknown_word_and_a_lone_speaker_are_named) {
  BOOST_CHECK_EXCEPTION(enrolled(world<hmm_scorer<>>(), {"one five"}), unusable_input,
                        support::mentions("\"five\""));
  BOOST_CHECK_EXCEPTION(hmm_scorer<>::train({}), std::invalid_argument, support::mentions("too small"));
  BOOST_CHECK_EXCEPTION(nda_scorer<>::train(std::span(strings()).first(4)), std::invalid_argument,
                        support::mentions("2 speakers"));
}

BOOST_AUTO_TEST_CASE(an_empty_text_is_one_unnamed_word) {
  auto background = synthetic::background({"open sesame"}, 4, 2);
  for (auto& spoken : background) spoken.text.clear();
  const auto scorer = hmm_scorer<>::train(background);
  const auto take = scorer.prepare({synthetic::voice(1).say("open sesame").speech});
  const auto speaker = scorer.enrol(std::span(&take, 1));
  BOOST_TEST(attempt(scorer, speaker, 1, "open sesame", "").speaker >
             attempt(scorer, speaker, 5, "open sesame", "").speaker);
  BOOST_TEST(*attempt(scorer, speaker, 1, "open sesame", "").phrase >
             *attempt(scorer, speaker, 1, "sesame open", "").phrase);
}

BOOST_AUTO_TEST_CASE(nda_scores_its_own_takes_at_one_and_keeps_97_floats_a_word) {
  const auto& scorer = world<nda_scorer<>>();
  const std::vector takes{scorer.prepare(synthetic::voice(1).say("one two", 0)),
                          scorer.prepare(synthetic::voice(1).say("two one", 1))};
  auto speaker = scorer.enrol(takes);
  BOOST_TEST(std::abs(scorer.score(speaker, takes[0]).speaker + scorer.score(speaker, takes[1]).speaker - 2) <
             1e-4);
  BOOST_TEST(speaker.at("one").size() == 97);
  speaker["one"] = zero_vector(5);
  BOOST_CHECK_EXCEPTION(std::ignore = scorer.score(speaker, takes[0]), std::invalid_argument,
                        support::mentions("does not fit"));
}

BOOST_AUTO_TEST_CASE(voice_only_drops_nothing_but_the_phrase_score) {
  const voice_only<nda_scorer<>> voice{world<nda_scorer<>>()};
  const auto speaker = enrolled(voice, {"one two"});
  const evidence scores = attempt(voice, speaker, 2, "two", "two");
  BOOST_TEST(scores.speaker == attempt(voice.inner, speaker, 2, "two", "two").speaker);
  BOOST_TEST(!scores.phrase);
}

BOOST_AUTO_TEST_CASE(learned_weights_favour_the_word_that_tells_speakers_apart) {
  std::vector<utterance> background;
  for (std::uint64_t voice = 0; voice < 16; ++voice) {
    for (std::uint64_t take = 0; take < 4; ++take) {
      const auto& own = background.emplace_back(synthetic::voice(voice).say("telling", take));
      background.push_back(
          {synthetic::voice(100 + 4 * voice + take).say("useless").speech, "useless", own.speaker});
    }
  }
  const auto scorer = nda_scorer<>::train(
      background, {.models = {.states = 4, .components = 4}, .weighting = word_weighting::learned});
  BOOST_TEST(scorer.word_weight("telling") > 1.5);
  BOOST_TEST(std::abs(scorer.word_weight("telling") + scorer.word_weight("useless") - 2) < 1e-9);
}

BOOST_AUTO_TEST_CASE(word_by_word_cuts_in_the_pauses_and_loses_nothing) {
  const utterance spoken = synthetic::voice(3).say("four two two");
  std::vector<float> joined;
  std::string text;
  for (const utterance& piece : world<dtw_words>().cut(spoken)) {
    const audio& sound = *piece.speech.sound();
    BOOST_TEST((sound.seconds() > 0.36 && sound.seconds() < 0.7));
    joined.insert(joined.end(), sound.samples.begin(), sound.samples.end());
    text += piece.text + ' ';
  }
  BOOST_TEST(text == "four two two ");
  BOOST_TEST((joined == spoken.speech.sound()->samples));
  BOOST_TEST(world<dtw_words>().cut(synthetic::voice(3).say("one five")).size() == 1);
}

BOOST_AUTO_TEST_CASE(word_by_word_is_its_inner_scorer_when_the_order_never_varies) {
  const auto background = synthetic::background({"open the door", "shut the door"}, 4, 2);
  const auto wrapped = dtw_words::train(background);
  const auto plain = dtw_scorer<>::train(background);
  BOOST_TEST(!wrapped.segmenter());
  const std::string phrase = "open the door";
  BOOST_TEST(attempt(wrapped, enrolled(wrapped, {phrase}), 2, phrase, phrase).speaker ==
             attempt(plain, enrolled(plain, {phrase}), 2, phrase, phrase).speaker);
  BOOST_CHECK_EXCEPTION(attempt(wrapped, enrolled(wrapped, {phrase}), 1, "door the open", "door the open"),
                        unusable_input, because(reason::not_enrolled));
}

BOOST_AUTO_TEST_SUITE_END()

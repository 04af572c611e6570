// What happens to every recording and text before a scorer sees it.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/signal/utterance_detector.hpp"
#include "sayso/verification/enrolled_words.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

/// A range of utterances, or of audio or features with no text.
template <class Takes>
concept take_range =
    std::ranges::input_range<Takes> && (std::same_as<std::ranges::range_value_t<Takes>, utterance> ||
                                        std::convertible_to<std::ranges::range_value_t<Takes>, recording>);

/// Gives an utterance with no text the phrase of the takes, if they all say the same.
inline utterance with_enrolled_phrase(utterance spoken, std::span<const utterance> takes) {
  bool one_phrase = !takes.empty();
  for (const utterance& take : takes) one_phrase = one_phrase && take.text == takes.front().text;
  if (one_phrase && phrase_of(spoken.text).empty()) spoken.text = takes.front().text;
  return spoken;
}

namespace detail {

/// 0 for features.
inline int sample_rate_of(const utterance& spoken) {
  return spoken.speech.sound() ? spoken.speech.sound()->sample_rate_hz : 0;
}

/// Checks the rate, if the model has one, cuts off silence and puts the text in standard form.
[[gnu::noinline]] inline utterance admit(const utterance& spoken, int sample_rate_hz) {
  const audio* sound = spoken.speech.sound();
  if (sound && sample_rate_hz != 0 && sound->sample_rate_hz != sample_rate_hz)
    throw unusable_input(reason::wrong_sample_rate, "the audio is at ", sound->sample_rate_hz,
                         " Hz and the model at ", sample_rate_hz, " Hz; sayso::io::resample converts it");
  return {sound ? trim_to_speech(*sound) : spoken.speech, phrase_of(spoken.text), spoken.speaker,
          spoken.session};
}

inline std::vector<utterance> admit_background(std::span<const utterance> background,
                                               const execution& context) {
  for (std::size_t i = 0; i < background.size(); ++i) {
    require(!background[i].speaker.empty(), "background utterance ", i + 1, " has no speaker");
    require(sample_rate_of(background[i]) == sample_rate_of(background.front()), "background utterance ",
            i + 1, " is at ", sample_rate_of(background[i]), " Hz and the first at ",
            sample_rate_of(background.front()), " Hz (features count as 0 Hz)");
  }
  std::vector<utterance> admitted(background.size());  // one with no speaker is unusable
  context.for_each("finding speech", admitted.size(),
                   [&](std::size_t i) { succeeds([&] { admitted[i] = admit(background[i], 0); }); });
  std::vector<utterance> usable;
  for (const utterance& spoken : admitted)
    if (!spoken.speaker.empty()) usable.push_back(spoken);
  return usable;
}

[[gnu::cold]] inline unusable_input not_enrolled(const std::string& prompt, const enrolled_words& words,
                                                 bool any_order, const std::string& first_phrase) {
  constexpr auto why = reason::not_enrolled;
  if (prompt.empty()) return unusable_input(why, "the attempt needs a text: the words that were prompted");
  if (first_phrase.empty())
    return unusable_input(why, "the speaker was enrolled with no text, so \"", prompt,
                          "\" cannot be checked");
  for (const auto& word : words_of(prompt))
    if (any_order && !words.cover(word))
      return unusable_input(why, "the word \"", word, "\" was never enrolled");
  return unusable_input(why, "the enrolled phrase is \"", first_phrase, "\", not \"", prompt, '"');
}

}  // namespace detail
}  // namespace sayso

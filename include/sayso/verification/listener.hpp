#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/signal/take_quality.hpp"
#include "sayso/signal/utterance_detector.hpp"
#include "sayso/verification/basic_verifier.hpp"

namespace sayso {

/// How much speech an attempt at `prompt` (by default, the enrolled phrase) has at least, going by the
/// quickest take. 0 for a phrase too short to pause in.
inline double least_speech_seconds(std::span<const utterance> takes, const std::string& prompt = {}) {
  constexpr double share = 0.7;
  constexpr double one_word_seconds = 0.7;
  const auto words = [](const std::string& text) { return static_cast<double>(words_of(text).size()); };
  double seconds = max_utterance_seconds;
  for (const auto& take : takes) {
    const double scale = words(prompt) > 0 && words(take.text) > 0 ? words(prompt) / words(take.text) : 1;
    seconds =
        std::min(seconds, take.speech.sound() ? scale * quality_of(*take.speech.sound()).speech_seconds : 0);
  }
  return seconds > one_word_seconds ? share * seconds : 0;
}

/// Verifies live audio: push chunks of any size at the world's rate, and get a verdict for each utterance
/// that has ended, as `verify` gives on a recording of it. Memory is bounded on an endless stream.
/// The world and the speaker must outlive the listener; make a new one for each new prompt.
template <scorer S>
class listener {
 public:
  using speaker_model = typename basic_verifier<S>::speaker_model;

  listener(const basic_verifier<S>& world, const speaker_model& speaker, std::string prompt = {},
           const verify_options& settings = {})
      : world_(&world),
        speaker_(&speaker),
        prompt_(std::move(prompt)),
        settings_(settings),
        detector_(world.sample_rate_hz(),
                  {.least_speech_seconds = least_speech_seconds(speaker.takes, prompt_)}) {}

  [[nodiscard]] std::vector<verdict> push(std::span<const float> samples) {
    return verify(detector_.push(samples));
  }

  /// Ends the stream, and with it any utterance still under way.
  [[nodiscard]] std::vector<verdict> finish() { return verify(detector_.finish()); }

 private:
  [[nodiscard]] std::vector<verdict> verify(std::vector<audio> utterances) const {
    std::vector<verdict> verdicts;
    verdicts.reserve(utterances.size());
    for (audio& sound : utterances)
      verdicts.push_back(world_->verify(*speaker_, {std::move(sound), prompt_}, settings_));
    return verdicts;
  }

  const basic_verifier<S>* world_;
  const speaker_model* speaker_;
  std::string prompt_;
  verify_options settings_;
  utterance_detector detector_;
};

}  // namespace sayso

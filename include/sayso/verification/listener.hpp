#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/signal/utterance_detector.hpp"
#include "sayso/verification/basic_verifier.hpp"

namespace sayso {

/// Verifies live audio: push chunks of any size at the world's rate, and get a verdict for each utterance
/// that has ended, the same as `verify` gives on a recording of it. Memory is bounded on an endless stream.
/// The world and the speaker must outlive the listener.
template <scorer S>
class listener {
 public:
  using speaker_model = typename basic_verifier<S>::speaker_model;

  listener(const basic_verifier<S>& world, const speaker_model& speaker, const verify_options& settings = {})
      : world_(&world), speaker_(&speaker), settings_(settings), detector_(world.sample_rate_hz()) {}

  /// The words expected from now on. Until this is called, they are the enrolled phrase.
  void prompt(std::string text) { text_ = std::move(text); }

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
      verdicts.push_back(world_->verify(*speaker_, {std::move(sound), text_}, settings_));
    return verdicts;
  }

  const basic_verifier<S>* world_;
  const speaker_model* speaker_;
  verify_options settings_;
  utterance_detector detector_;
  std::string text_;
};

}  // namespace sayso

// What a scorer asks of a front end, and how it reads a recording.
#pragma once

#include <concepts>
#include <cstddef>
#include <vector>

#include "sayso/core/utterance.hpp"

namespace sayso {

/// Limits on features computed elsewhere: the longest utterance at 100 frames a second.
inline constexpr auto max_frames = static_cast<std::size_t>(100 * max_utterance_seconds);
inline constexpr std::size_t max_features = 2048;

struct located_features {
  matrix<float> features;
  std::vector<std::size_t> centres;  ///< the sample of the audio at the middle of each frame
};

/// | Expression            | Result             | Meaning                                            |
/// |-----------------------|--------------------|----------------------------------------------------|
/// | `f.sample_rate_hz()`  | int                | the only rate that it takes                        |
/// | `f.at_rate(hz)`       | `F`                | the same settings for another rate                 |
/// | `f.dimension()`       | size_t             | features a frame                                   |
/// | `f(audio)`            | `matrix<float>`    | at least one finite frame, or `unusable_input`     |
/// | `f.locate(audio)`     | `located_features` | the same frames, and where each lies in the audio  |
/// | `f.adapt(features)`   | `matrix<float>`    | optional: readies features computed elsewhere      |
template <class F>
concept feature_extractor = std::semiregular<F> && requires(const F& front, const audio& sound, int hz) {
  { front.sample_rate_hz() } -> std::convertible_to<int>;
  { front.at_rate(hz) } -> std::same_as<F>;
  { front.dimension() } -> std::convertible_to<std::size_t>;
  { front(sound) } -> std::same_as<matrix<float>>;
  { front.locate(sound) } -> std::same_as<located_features>;
};

/// Throws `unusable_input` unless the features are finite, not empty and within limits.
inline void require_usable(frames_view<float> features) {
  if (features.frames() == 0) throw unusable_input(reason::too_short, "the features have no frames");
  if (features.frames() > max_frames)
    throw unusable_input(reason::too_long, "the features have ", features.frames(), " frames; the limit is ",
                         max_frames);
  if (features.features() == 0 || features.features() > max_features)
    throw unusable_input(reason::wrong_dimension, "a frame has from 1 to ", max_features, " features, not ",
                         features.features());
  if (!all_finite(features.values()))
    throw unusable_input(reason::not_finite, "the features have NaN or infinite values");
}

/// Runs the front end on audio. Features computed elsewhere pass through, whatever their dimension.
template <feature_extractor FrontEnd>
matrix<float> features_of(const FrontEnd& front, const recording& speech) {
  if (const audio* sound = speech.sound()) return front(*sound);
  require_usable(*speech.features());
  if constexpr (requires { front.adapt(*speech.features()); })
    return front.adapt(*speech.features());
  else
    return *speech.features();
}

}  // namespace sayso

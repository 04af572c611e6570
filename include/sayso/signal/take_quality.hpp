// What to tell someone about a recording that they are enrolling.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

#include "sayso/signal/endpointing.hpp"

namespace sayso {

/// All zero if there is no speech.
struct take_quality {
  double speech_seconds = 0;  ///< pauses left out
  double snr_db = 0;          ///< at most 60; too low for a word cut so tightly that no pause shows the noise
  double clipped_fraction = 0;  ///< of the samples from the first speech to the last
};

namespace detail {

/// The share of samples that, like the one before, are at the highest or the lowest value. It finds clipping
/// at any level, since the gain may have changed since.
inline double clipped_fraction(std::span<const float> samples) {
  const auto [lowest, highest] = std::ranges::minmax(samples);
  const float slack = 0.002F * (highest - lowest);
  std::size_t clipped = 0;
  for (std::size_t n = 1; n < samples.size(); ++n) {
    const auto [low, high] = std::minmax(samples[n - 1], samples[n]);
    clipped += low >= highest - slack || high <= lowest + slack ? 1 : 0;
  }
  return static_cast<double>(clipped) / static_cast<double>(samples.size());
}

}  // namespace detail

/// Throws `unusable_input` only for audio that is not finite or is past the limits.
inline take_quality quality_of(const audio& sound) {
  require_usable(sound);
  const auto levels = levels_of(sound);
  const auto speech = find_speech(levels, {}, detail::shortest_vowel_blocks);
  if (!speech) return {};
  double active = 0;
  double power = 0;
  std::size_t paused = 0;
  for (std::size_t i = speech->begin, next = i; i < speech->end; ++i) {
    if (levels[i] <= speech->threshold) continue;
    if (i - next > detail::longest_gap_blocks) paused += i - next;
    next = i + 1;
    ++active;
    power += levels[i];
  }
  // With under 0.15 s of anything else, the quietest block is the best bound on the noise.
  const bool shows_noise = static_cast<double>(levels.size()) >= active + 15;
  const double noise = shows_noise ? detail::noise_floor(levels, 0) : std::ranges::min(levels);
  return {.speech_seconds = static_cast<double>(speech->end - speech->begin - paused) / blocks_per_second,
          .snr_db = 10 * std::log10(std::clamp(power / active / noise - 1, 0.1, 1e6)),
          .clipped_fraction = detail::clipped_fraction(samples_of(sound, *speech))};
}

}  // namespace sayso

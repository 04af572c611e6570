// The loudness contour that endpointing, utterance detection and take quality all read.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sayso/core/audio.hpp"
#include "sayso/signal/framing.hpp"

namespace sayso {

/// Levels are measured on blocks of 10 ms.
inline constexpr int blocks_per_second = 100;

constexpr std::size_t block_length(int sample_rate_hz) {
  return static_cast<std::size_t>(sample_rate_hz / blocks_per_second);
}

inline std::size_t blocks_in(double seconds) { return samples_in(seconds, blocks_per_second); }

inline float power_ratio(double decibels) { return static_cast<float>(std::pow(10.0, decibels / 10)); }

/// Refuses NaN, infinity and samples so large that their powers would overflow.
inline void require_finite(std::span<const float> samples) {
  constexpr float largest = 1e12F;
  using batch = detail::batch<float>;
  const std::size_t whole = samples.size() - samples.size() % batch::size;
  xsimd::batch_bool<float> within(true);
  for (std::size_t n = 0; n < whole; n += batch::size)
    within = within & (xsimd::abs(batch::load_unaligned(&samples[n])) <= batch(largest));
  if (!xsimd::all(within) ||
      !std::ranges::all_of(samples.subspan(whole), [](float x) { return std::abs(x) <= largest; }))
    throw unusable_input(reason::not_finite, "the audio has samples that are NaN, infinite or beyond ",
                         largest);
}

/// Throws `unusable_input` unless the rate and the length are within limits and the samples are finite.
inline void require_usable(const audio& sound) {
  if (sound.sample_rate_hz < min_sample_rate_hz || sound.sample_rate_hz > max_sample_rate_hz)
    throw unusable_input(reason::wrong_sample_rate, "the audio is at ", sound.sample_rate_hz,
                         " Hz; rates from ", min_sample_rate_hz, " to ", max_sample_rate_hz,
                         " Hz are supported");
  if (sound.seconds() > max_utterance_seconds)
    throw unusable_input(reason::too_long, "the audio lasts ", sound.seconds(), " s; the limit is ",
                         max_utterance_seconds, " s");
  require_finite(sound.samples);
}

/// The mean of (x[n + lag] - x[n])^2 / 2 within one block, with a lag of 0.6 ms. That
/// keeps the power of white noise and of formants, and loses DC, hum and rumble.
inline float level_of(std::span<const float> block) {
  using batch = detail::batch<float>;
  const std::size_t lag = (block.size() + 8) / 16;
  const std::size_t count = block.size() - lag;
  const auto change_at = [&](std::size_t n) {
    return batch::load_unaligned(&block[n + lag]) - batch::load_unaligned(&block[n]);
  };
  // The first batch is masked down to what the whole ones leave over.
  static constexpr auto ones_then_zeros = [] {
    std::array<float, 2 * batch::size> mask{};
    std::fill_n(mask.begin(), batch::size, 1.0F);
    return mask;
  }();
  const std::size_t spare = count % batch::size;
  batch sums = change_at(0) * change_at(0) * batch::load_unaligned(&ones_then_zeros[batch::size - spare]);
  for (std::size_t n = spare; n < count; n += batch::size)
    sums = xsimd::fma(change_at(n), change_at(n), sums);
  return detail::sum_of_lanes(sums) / static_cast<float>(2 * count);
}

/// The running median of five levels, which removes clicks and keeps onsets sharp. It lags by two blocks,
/// and takes silence to lie beyond both ends.
class level_smoother {
 public:
  /// Calls `take` with the smoothed level of the block before the last, if there is one.
  void push(float level, const auto& take) {
    const auto [a, b, c, d] = recent_;
    recent_ = {b, c, d, level};
    const float low = std::max(std::min(a, b), std::min(c, d));
    const float high = std::min(std::max(a, b), std::max(c, d));
    if (++pushed_ > 2) take(std::max(std::min(low, high), std::min(std::max(low, high), level)));
  }

  /// Calls `take` for the last two blocks.
  void finish(const auto& take) {
    push(0, take);
    push(0, take);
  }

 private:
  std::array<float, 4> recent_{};
  std::size_t pushed_ = 0;
};

/// The smoothed level of each whole block.
inline std::vector<float> levels_of(const audio& sound) {
  const std::size_t block = block_length(sound.sample_rate_hz);
  std::vector<float> levels(sound.samples.size() / block);
  auto next = levels.begin();
  const auto append = [&next](float level) { *next++ = level; };
  level_smoother smoother;
  for (std::size_t i = 0; i < levels.size(); ++i)
    smoother.push(level_of({&sound.samples[i * block], block}), append);
  smoother.finish(append);
  return levels;
}

}  // namespace sayso

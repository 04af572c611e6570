// Tells telephone-band speech that was upsampled from speech recorded in a wide band.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "sayso/signal/endpointing.hpp"
#include "sayso/signal/spectrum.hpp"

namespace sayso {

/// Audio that was once sampled at 8 kHz has nothing above this.
inline constexpr double narrow_band_limit_hz = 4'400;

/// A lower rate has no room for an upper band.
inline constexpr int min_wide_band_rate_hz = 10'000;

/// Compares the spectrum above 4 kHz with that below, on short frames spread over the speech.
class bandwidth_test {
 public:
  explicit bandwidth_test(int sample_rate_hz)
      : sample_rate_hz_(sample_rate_hz),
        framer_({.frame_ms = 8, .pre_emphasis = 0, .window = window_shape::hann}, sample_rate_hz),
        spectrum_(framer_.length()) {}

  /// True if the upper band is 55 dB down, or if the spectrum drops by over 21 dB at 4 kHz on to a hiss that
  /// takes no notice of the speech, which is what rounding to 16 bits leaves.
  [[nodiscard]] bool is_narrow(std::span<const float> speech, detail::lane_buffer& scratch) const {
    if (sample_rate_hz_ < min_wide_band_rate_hz) return true;
    if (speech.size() < framer_.length()) return false;
    const band_powers sum = measure(speech, scratch);
    const bool steady = frame_count * sum.upper_squared < 1.25 * sum.upper * sum.upper;
    return sum.upper < 3e-6 * sum.lower || (sum.above_edge < 0.007 * sum.below_edge && steady);
  }

 private:
  static constexpr std::size_t frame_count = 64;

  /// Mean powers of a bin, summed over the frames.
  struct band_powers {
    double lower = 0, below_edge = 0, above_edge = 0, upper = 0, upper_squared = 0;
  };

  band_powers measure(std::span<const float> speech, detail::lane_buffer& scratch) const {
    std::array<std::size_t, frame_count> starts{};
    for (std::size_t i = 0; i < frame_count; ++i)
      starts[i] = i * (speech.size() - framer_.length()) / (frame_count - 1);
    const auto all = detail::lanes_in(scratch, spectrum_.size() + spectrum_.bins());
    const auto frames = all.first(spectrum_.size());
    const auto power = all.last(spectrum_.bins());
    const double top_hz = std::min(7'000.0, 0.5 * sample_rate_hz_);
    band_powers sum;
    for (std::size_t first = 0; first < frame_count; first += frame_lanes::size) {
      framer_(speech, {&starts[first], frame_count - first}, frames);
      spectrum_(frames, power);
      sum.lower += detail::sum_of_lanes(mean_power(power, 2'200, 3'400));
      sum.below_edge += detail::sum_of_lanes(mean_power(power, 3'100, 3'700));
      sum.above_edge += detail::sum_of_lanes(mean_power(power, 4'300, 4'800));
      std::array<float, frame_lanes::size> upper{};
      mean_power(power, 4'700, top_hz).store_unaligned(upper.data());
      for (const double each : upper) {
        sum.upper += each;
        sum.upper_squared += each * each;
      }
    }
    return sum;
  }

  [[nodiscard]] std::size_t bin_at(double hz) const {
    return static_cast<std::size_t>(std::ceil(hz * static_cast<double>(spectrum_.size()) / sample_rate_hz_));
  }

  [[nodiscard]] frame_lanes mean_power(std::span<const frame_lanes> power, double low_hz,
                                       double high_hz) const {
    const std::size_t begin = bin_at(low_hz);
    const std::size_t end = std::min(bin_at(high_hz), power.size());
    frame_lanes sum(0);
    for (std::size_t k = begin; k < end; ++k) sum += power[k];
    return sum * (1 / static_cast<float>(end - begin));
  }

  int sample_rate_hz_;
  framer framer_;
  power_spectrum spectrum_;
};

/// True if the speech has nothing above 4 kHz, whatever its rate: 8 kHz is then the rate to work at.
inline bool is_narrow_band(const audio& sound) {
  require_usable(sound);
  detail::lane_buffer scratch;
  return bandwidth_test(sound.sample_rate_hz).is_narrow(speech_or_all(sound), scratch);
}

}  // namespace sayso

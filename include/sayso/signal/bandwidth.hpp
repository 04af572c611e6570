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

/// Compares the spectrum above 4 kHz with that below, on short frames spread over the speech.
class bandwidth_test {
 public:
  explicit bandwidth_test(int sample_rate_hz)
      : sample_rate_hz_(sample_rate_hz),
        framer_({.frame_ms = 8, .pre_emphasis = 0, .window = window_shape::hann}, sample_rate_hz),
        spectrum_(framer_.length()) {}

  /// Mean power from 4.4 to 5.4 kHz over mean power from 2.2 to 3.4 kHz. 1 if there is nothing to measure.
  [[nodiscard]] float upper_band_ratio(std::span<const float> speech,
                                       detail::aligned_vector<frame_lanes>& scratch) const {
    if (bin_at(narrow_band_limit_hz) + 1 >= spectrum_.bins()) return 0;
    if (speech.size() < framer_.length()) return 1;
    std::array<std::size_t, 64> starts{};
    for (std::size_t i = 0; i < starts.size(); ++i)
      starts[i] = i * (speech.size() - framer_.length()) / (starts.size() - 1);
    scratch.resize(std::max(scratch.size(), spectrum_.size() + spectrum_.bins()));
    const auto frames = std::span(scratch).first(spectrum_.size());
    const auto power = std::span(scratch).subspan(spectrum_.size(), spectrum_.bins());
    float lower = 0;
    float upper = 0;
    for (std::size_t first = 0; first < starts.size(); first += frame_lanes::size) {
      framer_(speech, std::span(starts).subspan(first, frame_lanes::size), frames);
      spectrum_(frames, power);
      lower += mean_power(power, 2'200, 3'400);
      upper += mean_power(power, narrow_band_limit_hz, 5'400);
    }
    return lower > 0 ? upper / lower : 1;
  }

  [[nodiscard]] bool is_narrow(std::span<const float> speech,
                               detail::aligned_vector<frame_lanes>& scratch) const {
    return upper_band_ratio(speech, scratch) < 1e-5F;
  }

 private:
  [[nodiscard]] std::size_t bin_at(double hz) const {
    return static_cast<std::size_t>(std::ceil(hz * static_cast<double>(spectrum_.size()) / sample_rate_hz_));
  }

  [[nodiscard]] float mean_power(std::span<const frame_lanes> power, double low_hz, double high_hz) const {
    const std::size_t begin = bin_at(low_hz);
    const std::size_t end = std::min(bin_at(high_hz), power.size());
    frame_lanes sum(0);
    for (std::size_t k = begin; k < end; ++k) sum += power[k];
    return detail::sum_of_lanes(sum) / static_cast<float>(end - begin);
  }

  int sample_rate_hz_;
  framer framer_;
  power_spectrum spectrum_;
};

/// True if the speech has nothing above 4 kHz, whatever its rate: 8 kHz is then the rate to work at.
inline bool is_narrow_band(const audio& sound) {
  require_usable(sound);
  detail::aligned_vector<frame_lanes> scratch;
  return bandwidth_test(sound.sample_rate_hz).is_narrow(speech_or_all(sound), scratch);
}

}  // namespace sayso

// Cuts samples into windowed frames, one frame per SIMD lane.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

#include "sayso/core/errors.hpp"
#include "sayso/detail/transpose.hpp"

namespace sayso {

/// One value of each of several frames. Every step from samples to cepstra is scalar code on this type.
using frame_lanes = detail::batch<float>;

namespace detail {

using lane_buffer = aligned_vector<frame_lanes>;

/// So many values of a scratch buffer, which grows if need be. What it held is lost.
[[gnu::noinline]] inline std::span<frame_lanes> lanes_in(lane_buffer& buffer, std::size_t size) {
  if (buffer.size() < size) lane_buffer(size).swap(buffer);
  return {buffer.data(), size};
}

}  // namespace detail

inline constexpr int min_sample_rate_hz = 4'000;
inline constexpr int max_sample_rate_hz = 384'000;

inline void require_sample_rate(int sample_rate_hz) {
  require(sample_rate_hz >= min_sample_rate_hz && sample_rate_hz <= max_sample_rate_hz,
          "the sample rate must be from ", min_sample_rate_hz, " to ", max_sample_rate_hz, " Hz, not ",
          sample_rate_hz, " Hz");
}

inline std::size_t samples_in(double seconds, int sample_rate_hz) {
  return static_cast<std::size_t>(std::llround(seconds * sample_rate_hz));
}

enum class window_shape { hamming, hann, blackman, rectangular };

/// The symmetric window a0 - a1 cos(2 pi n / (length - 1)) + a2 cos(4 pi n / (length - 1)).
inline std::vector<float> make_window(window_shape shape, std::size_t length) {
  constexpr std::array<std::array<double, 3>, 4> terms{
      {{0.54, 0.46, 0}, {0.5, 0.5, 0}, {0.42, 0.5, 0.08}, {1, 0, 0}}};
  require(static_cast<std::size_t>(shape) < terms.size(), "unknown window shape ", static_cast<int>(shape));
  require(length >= 2, "a window has at least 2 samples, not ", length);
  const auto [a0, a1, a2] = terms[static_cast<std::size_t>(shape)];
  std::vector<float> window(length);
  for (std::size_t n = 0; 2 * n < length; ++n) {
    const double cosine =
        std::cos(2 * std::numbers::pi * static_cast<double>(n) / static_cast<double>(length - 1));
    window[n] = window[length - 1 - n] =
        static_cast<float>(a0 - a1 * cosine + a2 * (2 * cosine * cosine - 1));
  }
  return window;
}

struct framing_options {
  double frame_ms = 25;
  double hop_ms = 10;
  double pre_emphasis = 0.97;  ///< y[n] = x[n] - pre_emphasis x[n - 1]
  window_shape window = window_shape::hamming;

  bool operator==(const framing_options&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("frame_ms", self.frame_ms);
    visit("hop_ms", self.hop_ms);
    visit("pre_emphasis", self.pre_emphasis);
    visit("window", self.window);
  }
};

/// Takes the mean out of each frame, pre-emphasises it with x[-1] = x[0] and windows it, as HTK and Kaldi do.
class framer {
 public:
  framer(const framing_options& options, int sample_rate_hz) {
    require_sample_rate(sample_rate_hz);
    require(options.frame_ms >= 4 && options.frame_ms <= 200, "frame_ms must be from 4 to 200, not ",
            options.frame_ms);
    require(options.hop_ms >= 1 && options.hop_ms <= 200, "hop_ms must be from 1 to 200, not ",
            options.hop_ms);
    require(options.pre_emphasis >= 0 && options.pre_emphasis <= 1, "pre_emphasis must be from 0 to 1, not ",
            options.pre_emphasis);
    window_ = make_window(options.window, samples_in(options.frame_ms / 1000, sample_rate_hz));
    hop_ = samples_in(options.hop_ms / 1000, sample_rate_hz);
    pre_emphasis_ = static_cast<float>(options.pre_emphasis);
  }

  [[nodiscard]] std::size_t length() const { return window_.size(); }
  [[nodiscard]] std::size_t hop() const { return hop_; }

  /// How many whole frames fit.
  [[nodiscard]] std::size_t frames_in(std::size_t samples) const {
    return samples < length() ? 0 : (samples - length()) / hop_ + 1;
  }

  /// Lane i of `frames` gets the frame at sample starts[i], then zeros. Spare lanes repeat the last frame.
  void operator()(std::span<const float> samples, std::span<const std::size_t> starts,
                  std::span<frame_lanes> frames) const {
    constexpr std::size_t lanes = frame_lanes::size;
    const std::size_t count = length();  // at least 16, so never fewer than the lanes
    std::array<const float*, lanes> sources{};
    for (std::size_t i = 0; i < lanes; ++i) sources[i] = &samples[starts[std::min(i, starts.size() - 1)]];

    for (std::size_t next = 0; next < count; next += lanes) {
      const std::size_t first = std::min(next, count - lanes);
      detail::float_square square;
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i) square[i] = frame_lanes::load_unaligned(sources[i] + first);
      square = detail::transposed(square);
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i) frames[first + i] = square[i];
    }

    const frame_lanes emphasis(pre_emphasis_);
    const frame_lanes offset =
        sum_of(frames.first(count)) * ((1 - pre_emphasis_) / static_cast<float>(count));
    const float* const window = window_.data();
    frame_lanes previous = frames[0];
#pragma GCC unroll 4
    for (std::size_t n = 0; n < count; ++n) {
      const frame_lanes current = frames[n];
      frames[n] = xsimd::fnma(emphasis, previous, current - offset) * window[n];
      previous = current;
    }
    for (frame_lanes& padding : frames.subspan(count)) padding = frame_lanes(0);
  }

 private:
  static frame_lanes sum_of(std::span<const frame_lanes> values) {
    frame_lanes sum(0);
    std::size_t n = 0;
    for (; n + 4 <= values.size(); n += 4)
      sum += (values[n] + values[n + 1]) + (values[n + 2] + values[n + 3]);
    for (; n < values.size(); ++n) sum += values[n];
    return sum;
  }

  std::vector<float> window_;
  std::size_t hop_ = 0;
  float pre_emphasis_ = 0;
};

}  // namespace sayso

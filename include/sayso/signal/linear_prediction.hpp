// Linear prediction by the autocorrelation method, and its cepstrum. One frame per lane.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <span>

#include "sayso/signal/framing.hpp"

namespace sayso {

/// How many zeros `autocorrelate` needs after a frame.
inline constexpr std::size_t autocorrelation_padding = 6;

/// r[lag] = sum over n < length of x[n] x[n + lag].
inline void autocorrelate(std::span<const frame_lanes> padded, std::size_t length, std::span<frame_lanes> r) {
  // Four lags of four samples share their loads, and two sums a lag hide the latency of the FMA.
  constexpr std::size_t tile = 4;
  for (std::size_t first = 0; first < r.size(); first += tile) {
    std::array<frame_lanes, 2 * tile> sums;
    sums.fill(frame_lanes(0));
    for (std::size_t n = 0; n + first < length; n += tile) {
#pragma GCC unroll 16
      for (std::size_t term = 0; term < tile * tile; ++term) {
        const std::size_t i = term / tile;
        const std::size_t lag = term % tile;
        frame_lanes& sum = sums[2 * lag + i % 2];
        sum = xsimd::fma(padded[n + i], padded[n + i + first + lag], sum);
      }
    }
#pragma GCC unroll 4
    for (std::size_t lag = 0; lag < tile; ++lag)
      if (first + lag < r.size()) r[first + lag] = sums[2 * lag] + sums[2 * lag + 1];
  }
}

/// The Levinson-Durbin recursion: the a that best predicts x[n] as the sum over k of a[k - 1] x[n - k], from
/// r[0 ... a.size()]. Noise 60 dB down and a bound on the reflections keep it stable on silence and tones.
inline void solve_predictor(std::span<const frame_lanes> r, std::span<frame_lanes> a) {
  const frame_lanes bound(0.9999F);
  const frame_lanes least(std::numeric_limits<float>::min());
  frame_lanes error = r[0] * (1 + 1e-6F);
  for (std::size_t m = 0; m < a.size(); ++m) {
    frame_lanes residue = r[m + 1];
    for (std::size_t k = 0; k < m; ++k) residue = xsimd::fnma(a[k], r[m - k], residue);
    const frame_lanes reflection = xsimd::min(xsimd::max(residue / (error + least), -bound), bound);
    for (std::size_t k = 0; 2 * k < m; ++k) {
      const frame_lanes low = a[k];
      const frame_lanes high = a[m - 1 - k];
      a[k] = xsimd::fnma(reflection, high, low);
      a[m - 1 - k] = xsimd::fnma(reflection, low, high);
    }
    a[m] = reflection;
    error *= xsimd::fnma(reflection, reflection, frame_lanes(1));
  }
}

/// c_n = a_n + sum over 0 < k < n of (k / n) c_k a_(n - k), for n = 1 ... c.size(); a_n is 0 past the order.
inline void predictor_to_cepstra(std::span<const frame_lanes> a, std::span<frame_lanes> c) {
  for (std::size_t n = 1; n <= c.size(); ++n) {
    frame_lanes sum(0);
    for (std::size_t k = n > a.size() ? n - a.size() : 1; k < n; ++k)
      sum = xsimd::fma(c[k - 1], a[n - k - 1] * static_cast<float>(k), sum);
    c[n - 1] =
        xsimd::fma(sum, frame_lanes(1 / static_cast<float>(n)), n <= a.size() ? a[n - 1] : frame_lanes(0));
  }
}

}  // namespace sayso

// Recursive filters that stand in for microphones and lines.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include "sayso/core/audio.hpp"
#include "sayso/core/matrix.hpp"
#include "sayso/signal/framing.hpp"

namespace sayso {

/// H(z) = (b0 + b1 / z + b2 / z^2) / (1 + a1 / z + a2 / z^2).
struct biquad {
  double b0 = 1, b1 = 0, b2 = 0, a1 = 0, a2 = 0;
};

namespace detail {

/// Section i runs in lane i, one block of samples behind section i - 1, so that no lane waits for another.
[[gnu::noinline]] inline void run_in_series(const std::vector<biquad>& sections,
                                            std::vector<float>& samples) {
  constexpr std::size_t block = 64;
  if (sections.empty()) return;
  const std::size_t width = round_up(sections.size(), lanes<double>);
  auto table = zero_matrix<double>(7, width);  // b0, b1, b2, a1, a2, and the two states
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const auto& [b0, b1, b2, a1, a2] = sections[i];
    for (std::size_t row = 0; const double value : {b0, b1, b2, a1, a2}) row_of(table, row++)[i] = value;
  }
  // A row for each sample of a block. Column i is the input of section i, and the output of the one before.
  const std::size_t stride = width + 1;
  std::vector<double> signal(block * stride);
  const std::size_t delay = (sections.size() - 1) * block;
  for (std::size_t first = 0; first < samples.size() + delay; first += block) {
    for (std::size_t n = 0; n < block; ++n)  // the offset keeps the states clear of slow subnormal numbers
      signal[n * stride] = (first + n < samples.size() ? samples[first + n] : 0) + 1e-100;
    for (std::size_t lane = width; lane > 0;) {  // from the last section, whose input is overwritten next
      lane -= lanes<double>;
      const auto row = [&](std::size_t i) { return batch<double>::load_aligned(&row_of(table, i)[lane]); };
      const auto b0 = row(0), b1 = row(1), b2 = row(2), a1 = row(3), a2 = row(4);
      double* const rows = &signal[lane];
      auto next = row(5), later = row(6);
      for (std::size_t n = 0; n < block; ++n) {
        double* const at = rows + n * stride;
        const auto x = batch<double>::load_unaligned(at);
        const auto y = b0 * x + next;
        next = b1 * x + later - a1 * y;
        later = b2 * x - a2 * y;
        y.store_unaligned(at + 1);
      }
      next.store_aligned(&row_of(table, 5)[lane]);
      later.store_aligned(&row_of(table, 6)[lane]);
    }
    if (first < delay) continue;
    for (std::size_t n = 0; n < std::min(block, samples.size() + delay - first); ++n)
      samples[first - delay + n] = static_cast<float>(signal[n * stride + sections.size()]);
  }
}

}  // namespace detail

/// Sections in series, built by chaining: `filter_chain(8000).high_pass(300).resonance(1200, 6)`.
class filter_chain {
 public:
  explicit filter_chain(int sample_rate_hz) : sample_rate_hz_(sample_rate_hz) {
    require_sample_rate(sample_rate_hz);
  }

  /// Fourth-order Butterworth.
  filter_chain& low_pass(double hz) {
    for (const double q : butterworth_q) add(hz, {0, 0, 1}, 1 / q);
    return *this;
  }

  /// Fourth-order Butterworth.
  filter_chain& high_pass(double hz) {
    for (const double q : butterworth_q) add(hz, {1, 0, 0}, 1 / q);
    return *this;
  }

  filter_chain& telephone_band() { return high_pass(300).low_pass(3400); }

  /// A peak, or a dip if the gain is negative, about hz / q wide.
  filter_chain& resonance(double hz, double gain_db, double q = 2) {
    require(q > 0 && std::abs(gain_db) <= 60, "a resonance needs a positive q and at most 60 dB, not ", q,
            " and ", gain_db);
    const double root = std::pow(10.0, gain_db / 40);
    add(hz, {1, root / q, 1}, 1 / (root * q));
    return *this;
  }

  /// A slope from about 50 Hz up, with no gain at 0 Hz: a pole and a zero in every two octaves.
  filter_chain& tilt(double db_per_octave) {
    require(std::abs(db_per_octave) <= 6, "a tilt is from -6 to 6 dB an octave, not ", db_per_octave);
    const double spread = std::exp2(db_per_octave / 6);
    const auto root_at = [this](double hz) { return std::exp(-2 * std::numbers::pi * hz / sample_rate_hz_); };
    for (int hz = 100; hz < sample_rate_hz_; hz *= 4) {
      const double pole = root_at(hz * spread);
      const double zero = root_at(hz / spread);
      const double gain = (1 - pole) / (1 - zero);
      sections_.push_back({.b0 = gain, .b1 = -gain * zero, .a1 = -pole});
    }
    return *this;
  }

  audio operator()(audio sound) const {
    require(sound.sample_rate_hz == sample_rate_hz_, "the filter is for ", sample_rate_hz_, " Hz, not ",
            sound.sample_rate_hz, " Hz");
    detail::run_in_series(sections_, sound.samples);
    return sound;
  }

 private:
  static constexpr std::array butterworth_q{0.54119610, 1.30656296};

  /// The bilinear transform of (n0 s^2 + n1 s + n2) / (s^2 + damping s + 1), with s = i at `hz`.
  void add(double hz, const std::array<double, 3>& numerator, double damping) {
    require(hz > 0 && 2 * hz < sample_rate_hz_, "a filter at ", hz, " Hz does not fit a rate of ",
            sample_rate_hz_, " Hz");
    const double k = std::tan(std::numbers::pi * hz / sample_rate_hz_);
    const auto [n0, n1, n2] = numerator;
    const double a0 = 1 + damping * k + k * k;
    sections_.push_back({(n0 + n1 * k + n2 * k * k) / a0, 2 * (n2 * k * k - n0) / a0,
                         (n0 - n1 * k + n2 * k * k) / a0, 2 * (k * k - 1) / a0,
                         (1 - damping * k + k * k) / a0});
  }

  int sample_rate_hz_;
  std::vector<biquad> sections_;
};

}  // namespace sayso

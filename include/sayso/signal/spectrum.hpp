// A short real FFT with one frame per lane, which needs no shuffles.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "sayso/signal/framing.hpp"

namespace sayso {

/// |X[k]|^2 for k = 0 ... size / 2, where X[k] = sum over n of x[n] exp(-2 pi i k n / size).
class power_spectrum {
 public:
  /// The size is the least power of two that holds a frame.
  explicit power_spectrum(std::size_t frame_length)
      : roots_(std::bit_ceil(std::max<std::size_t>(frame_length, 8))), reversed_(size() / 2) {
    const std::size_t quarter = size() / 4;
    for (std::size_t k = 0; k < quarter; ++k) {
      const double angle = 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(size());
      roots_[k] = {static_cast<float>(std::cos(angle)), static_cast<float>(-std::sin(angle))};
    }
    for (std::size_t k = quarter; k < size(); ++k)
      roots_[k] = {roots_[k - quarter].im, -roots_[k - quarter].re};
    for (std::size_t k = 1; k < reversed_.size(); ++k)
      reversed_[k] = static_cast<std::uint32_t>(reversed_[k / 2] / 2 + k % 2 * quarter);
  }

  [[nodiscard]] std::size_t size() const { return roots_.size(); }
  [[nodiscard]] std::size_t bins() const { return size() / 2 + 1; }

  /// Overwrites the `size()` values of `frames`, and fills the `bins()` values of `power`.
  void operator()(std::span<frame_lanes> frames, std::span<frame_lanes> power) const {
    // Even and odd samples are the real and imaginary parts of a complex signal z of half the length.
    const std::size_t points = size() / 2;
    frame_lanes* const z = frames.data();
    std::size_t length = points;
    if (std::countr_zero(points) % 2 == 1) {
      halve(z, points);
      length /= 2;
    }
    for (; length > 4; length /= 4) quarter<true>(z, points, length);
    quarter<false>(z, points, 4);
    untangle(z, points, power.data());
  }

 private:
  struct root {
    float re, im;
  };

  struct complex {
    frame_lanes re, im;

    complex operator+(const complex& other) const { return {re + other.re, im + other.im}; }
    complex operator-(const complex& other) const { return {re - other.re, im - other.im}; }
    complex operator*(const complex& other) const {
      return {xsimd::fnma(im, other.im, re * other.re), xsimd::fma(im, other.re, re * other.im)};
    }
    [[nodiscard]] frame_lanes norm() const { return xsimd::fma(re, re, im * im); }
  };

  static complex load(const frame_lanes* z, std::size_t index) { return {z[2 * index], z[2 * index + 1]}; }
  static void store(frame_lanes* z, std::size_t index, const complex& value) {
    z[2 * index] = value.re;
    z[2 * index + 1] = value.im;
  }
  static complex spread(root value) { return {frame_lanes(value.re), frame_lanes(value.im)}; }

  /// A radix-2 step of decimation in frequency.
  [[gnu::flatten]] void halve(frame_lanes* z, std::size_t points) const {
    const root* const roots = roots_.data();
    for (std::size_t k = 0; k < points / 2; ++k) {
      const complex a = load(z, k);
      const complex b = load(z, k + points / 2);
      store(z, k, a + b);
      store(z, k + points / 2, (a - b) * spread(roots[2 * k]));
    }
  }

  /// Two radix-2 steps at once on each run of `length` points, so the result stays in bit-reversed order.
  template <bool Rotates>
  [[gnu::flatten]] void quarter(frame_lanes* z, std::size_t points, std::size_t length) const {
    const std::size_t step = length / 4;
    const std::size_t turn = size() / length;
    const root* const roots = roots_.data();
    for (std::size_t k = 0; k < step; ++k) {
      const complex once = spread(roots[k * turn]);
      const complex twice = spread(roots[2 * k * turn]);
      const complex thrice = spread(roots[3 * k * turn]);
      for (std::size_t i = k; i < points; i += length) {
        const complex a = load(z, i);
        const complex b = load(z, i + step);
        const complex c = load(z, i + 2 * step);
        const complex d = load(z, i + 3 * step);
        const complex even = a + c;
        const complex odd = b + d;
        const complex u = a - c;
        const complex v = b - d;
        const complex lower{u.re + v.im, u.im - v.re};  // u - iv
        const complex upper{u.re - v.im, u.im + v.re};  // u + iv
        store(z, i, even + odd);
        store(z, i + step, Rotates ? (even - odd) * twice : even - odd);
        store(z, i + 2 * step, Rotates ? lower * once : lower);
        store(z, i + 3 * step, Rotates ? upper * thrice : upper);
      }
    }
  }

  /// With E = Z[k] + Z*[points - k] and O = -i (Z[k] - Z*[points - k]), 2 X[k] = E + root^k O, and
  /// 2 X*[points - k] = E - root^k O.
  [[gnu::flatten]] void untangle(const frame_lanes* z, std::size_t points, frame_lanes* power) const {
    const root* const roots = roots_.data();
    const std::uint32_t* const reversed = reversed_.data();
    for (std::size_t k = 0; k <= points / 2; ++k) {
      const complex a = load(z, reversed[k]);
      const complex b = load(z, reversed[(points - k) & (points - 1)]);
      const complex even{a.re + b.re, a.im - b.im};
      const complex odd = complex{a.im + b.im, b.re - a.re} * spread(roots[k]);
      power[k] = (even + odd).norm() * 0.25F;
      power[points - k] = (even - odd).norm() * 0.25F;
    }
  }

  std::vector<root> roots_;  ///< exp(-2 pi i k / size)
  std::vector<std::uint32_t> reversed_;
};

}  // namespace sayso

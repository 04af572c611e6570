// The kernels fill a table with a row for each frame of a and a column for each frame of b. A cell is one
// number when a single pair is warped, and a batch, one pair a lane, when a is warped against several b.
#pragma once

#include <concepts>
#include <cstddef>
#include <limits>

#include "sayso/detail/simd.hpp"

namespace sayso::detail::warp {

using index = std::ptrdiff_t;

template <class T>
inline constexpr T unreachable = std::numeric_limits<T>::infinity();

template <std::floating_point T>
inline constexpr index lane_count = static_cast<index>(lanes<T>);

template <std::floating_point T>
index whole_batches(index numbers) {
  return static_cast<index>(round_up(static_cast<std::size_t>(numbers), lanes<T>));
}

template <std::floating_point T>
struct one_pair {
  using number = T;
  using value = T;
  static constexpr index width = 1;

  static value load(const T* cell) { return *cell; }
  static void store(T* cell, value cost) { *cell = cost; }
  static value least(value x, value y) { return x < y ? x : y; }
};

template <std::floating_point T>
struct pair_per_lane {
  using number = T;
  using value = batch<T>;
  static constexpr index width = lane_count<T>;

  static value load(const T* cell) { return load_once(cell); }
  static void store(T* cell, const value& cost) { cost.store_aligned(cell); }
  static value least(const value& x, const value& y) { return xsimd::min(x, y); }
};

template <class T>
[[gnu::noinline]] void grow(aligned_vector<T>& buffer, index size) {
  buffer.clear();
  buffer.resize(static_cast<std::size_t>(size));
}

/// Grows a scratch buffer if need be. What it held is lost.
template <class T>
T* at_least(aligned_vector<T>& buffer, index size) {
  if (std::ssize(buffer) < size) grow(buffer, size);
  return buffer.data();
}

}  // namespace sayso::detail::warp

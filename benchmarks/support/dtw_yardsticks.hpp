// What DTW's speed is measured against: the loop that anyone would write, and the processor's limit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <vector>

#include "sayso/detail/simd.hpp"

namespace support {

/// Squared Euclidean cost and symmetric2 steps, in two rows. The first cell counts twice.
[[gnu::noinline]] inline float plain_dtw(const float* a, const float* b, std::size_t n, std::size_t m,
                                         std::size_t features) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::vector<float> above(m + 1, infinity);
  std::vector<float> row = above;
  above[0] = 0;
  for (std::size_t i = 0; i < n; ++i) {
    float left = row[0] = infinity;
    for (std::size_t j = 0; j < m; ++j) {
      float cost = 0;
      for (std::size_t k = 0; k < features; ++k) {
        const float difference = a[i * features + k] - b[j * features + k];
        cost += difference * difference;
      }
      row[j + 1] = left = std::min(above[j] + 2 * cost, std::min(above[j + 1], left) + cost);
    }
    std::swap(above, row);
  }
  return above[m];
}

/// Does `terms` subtractions and as many fused multiply-adds, a lane each, in registers alone.
[[gnu::noinline]] inline float subtract_and_fma(std::size_t terms, float step) {
  using batch = sayso::detail::batch<float>;
  std::array<batch, 6> differences;  // enough chains to hide the latencies, in 16 registers
  std::array<batch, 9> sums;
  constexpr std::size_t round = 18;
  for (std::size_t k = 0; k < round; ++k)
    sums[k % 9] = differences[k % 6] = batch(step * static_cast<float>(k));
  for (std::size_t done = 0; done < terms; done += round * batch::size)
#pragma GCC unroll 18
    for (std::size_t k = 0; k < round; ++k) {
      batch& difference = differences[k % 6] -= batch(step);
      sums[k % 9] = sayso::detail::multiply_add(difference, difference, sums[k % 9]);
    }
  batch total(0);
#pragma GCC unroll 12
  for (const batch& sum : sums) total += sum;
  return sayso::detail::sum_of_lanes(total);
}

}  // namespace support

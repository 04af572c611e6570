// Frame costs, in tiles that stay in registers: a's values are broadcast, b's lie across the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "sayso/core/matrix.hpp"
#include "sayso/distance/policy.hpp"
#include "sayso/dtw/kernel/table.hpp"

namespace sayso::detail::warp {

/// The frames of a that a block's rows stand for. Rows outside the series repeat its ends.
template <class T>
std::array<const T*, block_rows> block_frames(frames_view<T> a, index first_row) {
  std::array<const T*, block_rows> frames{};
  for (const T*& frame : frames)
    frame = a[static_cast<std::size_t>(std::clamp<index>(first_row++, 0, static_cast<index>(a.frames()) - 1))]
                .data();
  return frames;
}

/// `b` is [batch][feature][lane]. Each sum runs over the features in order, whatever the tile.
template <index Rows, index Batches, class Distance, class T>
void cost_tile(const Distance& distance, const T* const* a, const T* b, index features, T* costs,
               index stride) {
  constexpr index width = lane_count<T>;
  std::array<batch<T>, Rows * Batches> sums;
#pragma GCC unroll 16
  for (batch<T>& sum : sums) sum = batch<T>(0);
  index feature = 0;
  do {
    std::array<batch<T>, Batches> right;
#pragma GCC unroll 4
    for (index k = 0; k < Batches; ++k) right.data()[k] = load_once(b + (k * features + feature) * width);
#pragma GCC unroll 8
    for (index row = 0; row < Rows; ++row) {
      const batch<T> left(a[row][feature]);
#pragma GCC unroll 4
      for (index k = 0; k < Batches; ++k) {
        batch<T>& sum = sums.data()[row * Batches + k];
        sum = sum + distance.term(right.data()[k], left);
      }
    }
  } while (++feature < features);
#pragma GCC unroll 16
  for (index k = 0; k < Rows * Batches; ++k)
    finished(distance, sums.data()[k]).store_aligned(costs + k / Batches * stride + k % Batches * width);
}

/// Fills `batches` batches in each of the first `rows` rows of a block.
template <class Distance, class T>
[[gnu::flatten, gnu::noinline]] void cost_rows(const Distance& distance, const T* const* a, index rows,
                                               const T* b, index batches, index features, T* costs,
                                               index stride) {
  constexpr index width = lane_count<T>;
  constexpr index half = block_rows / 2;
  index k = 0;
  if constexpr (lanes<float> >= 16) {
    // AVX-512 broadcasts a subtraction's second operand from memory for free, but not into a register.
    for (; rows > half && k < batches; ++k)
      cost_tile<block_rows, 1>(distance, a, b + k * features * width, features, costs + k * width, stride);
  } else {
    for (; k + 2 <= batches; k += 2)
      for (index row = 0; row < rows; row += half)
        cost_tile<half, 2>(distance, a + row, b + k * features * width, features,
                           costs + row * stride + k * width, stride);
  }
  for (; k < batches; ++k)
    for (index row = 0; row < rows; row += half)
      cost_tile<half, 1>(distance, a + row, b + k * features * width, features,
                         costs + row * stride + k * width, stride);
}

/// The costs of the strip that `shape` has entered, masked by its window.
template <class Cell, class Steps, class Distance, class T>
block_costs<Cell> strip_costs(const Distance& distance, frames_view<T> a, const T* b,
                              const table<Cell, Steps>& shape, const strip& place, T* storage) {
  constexpr index columns_a_batch = lane_count<T> / Cell::width;
  constexpr index above = reach<Steps>::cost_rows;
  const auto features = static_cast<index>(a.features());
  const index first = place.begin / columns_a_batch;
  const index last = (place.end + columns_a_batch - 1) / columns_a_batch;
  const block_costs<Cell> costs = shape.block_in(storage, place);
  cost_rows(distance, block_frames(a, place.top - above).data(),
            std::min(block_rows, shape.rows() - place.top + above), b + first * features * lane_count<T>,
            last - first, features, costs.at(-above, first * columns_a_batch - place.begin), costs.stride);
  shape.mask(costs);
  return costs;
}

}  // namespace sayso::detail::warp

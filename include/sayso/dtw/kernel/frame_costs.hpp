// Frame costs, summed in registers: a's values are broadcast, b's lie across the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "sayso/core/matrix.hpp"
#include "sayso/distance/policy.hpp"
#include "sayso/dtw/kernel/table.hpp"

namespace sayso::detail::warp {

/// [row][batch]
template <class T, index Batches = 1>
using block_tile = std::array<batch<T>, block_rows * Batches>;

template <index Batches = 1, class T>
block_tile<T, Batches> filled(T value) {
  block_tile<T, Batches> tile;
#pragma GCC unroll 16
  for (batch<T>& cell : tile) cell = batch<T>(value);
  return tile;
}

/// The costs of a block's frames against batches of b, each [feature][lane]. Only half of the rows are
/// computed if no more than that lie within the series.
template <class Distance, class T>
class batch_costs {
 public:
  batch_costs(const Distance& distance, frames_view<T> a, index first_row)
      : distance_(&distance),
        features_(static_cast<index>(a.features())),
        is_short_(static_cast<index>(a.frames()) - first_row <= block_rows / 2) {
    const T* next = a.data() + std::max<index>(first_row, 0) * features_;
#pragma GCC unroll 8
    for (const T*& frame : a_) {
      frame = next;
      if (++first_row > 0 && first_row < static_cast<index>(a.frames())) next += features_;
    }
  }

  /// Every row against so many batches of b, from batch `first` on.
  template <index Batches = 1>
  block_tile<T, Batches> tile(const T* b, index first) const {
    return is_short_ ? sums_of<block_rows / 2, Batches>(b, first) : sums_of<block_rows, Batches>(b, first);
  }

  /// Stores every row against so many batches of b, from batch `first` on.
  template <class Block>
  void store(const T* b, index first, index batches, const Block& out) const {
    index k = 0;
    const auto store_tiles = [&]<index Batches>() {
      for (; k + Batches <= batches; k += Batches) {
        const auto costs = tile<Batches>(b, first + k);
#pragma GCC unroll 16
        for (index i = 0; i < block_rows * Batches; ++i)
          costs.data()[i].store_aligned(out.at(i / Batches, (k + i % Batches) * Block::columns_a_batch));
      }
    };
    // Only AVX-512 broadcasts for free; the others share each broadcast between two batches.
    if constexpr (!has_avx512) store_tiles.template operator()<2>();
    store_tiles.template operator()<1>();
  }

 private:
  /// Each sum runs over the features in order, so a cost is the same in any tile.
  template <index Rows, index Batches>
  block_tile<T, Batches> sums_of(const T* b, index first_batch) const {
    // As many terms as there are registers for come before their sums. With AVX-512, a term and a sum in turn
    // would lose an eighth of the speed of AMD's processors.
    constexpr index run = has_avx512 ? Rows * Batches : Batches;
    auto sums = filled<Batches>(T{0});
    const T* const* const a = a_.data();
    b += first_batch * features_ * lane_count<T>;
    index feature = 0;
    do {
      std::array<batch<T>, Batches> right;
#pragma GCC unroll 2
      for (index k = 0; k < Batches; ++k)
        right.data()[k] = load_once(b + (k * features_ + feature) * lane_count<T>);
#pragma GCC unroll 8
      for (index i = 0; i < Rows * Batches; i += run)
        [&]<index... K>(std::integer_sequence<index, K...> /*cells*/) {
          const std::array terms{
              distance_->term(right.data()[K % Batches], batch<T>(a[(i + K) / Batches][feature]))...};
          ((sums.data()[i + K] = sums.data()[i + K] + terms.data()[K]), ...);
        }(std::make_integer_sequence<index, run>());
    } while (++feature < features_);
#pragma GCC unroll 16
    for (index i = 0; i < Rows * Batches; ++i) sums.data()[i] = finished(*distance_, sums.data()[i]);
    return sums;
  }

  const Distance* distance_;
  std::array<const T*, block_rows> a_;  ///< rows outside the series repeat its ends
  index features_;
  bool is_short_;
};

/// For one pair a lane: a batch is a column, computed just as the recurrence reaches it. That takes the 32
/// registers of AVX-512; with fewer, storing the costs is quicker.
template <class Distance, class Steps, class T>
class column_costs {
  using back = reach<Steps>;

 public:
  static constexpr index rows_abreast = 4;

  column_costs(const Distance& distance, frames_view<T> a, const T* b,
               const table<pair_per_lane<T>, Steps>& shape, const strip& place)
      : costs_(distance, a, place.top - back::cost_rows),
        b_(b),
        shape_(&shape),
        begin_(place.begin),
        end_(place.end),
        unmasked_(shape.unmasked()) {
#pragma GCC unroll 8
    for (auto& costs : recent_) costs = filled(unreachable<T>);
  }

  void move_to(index column) {
#pragma GCC unroll 8
    for (std::size_t age = oldest; age > 0; --age) recent_[age] = recent_[age - 1];
    column_ = column;
    column += begin_;
    recent_[0] = column < end_ ? costs_.tile(b_, column) : filled(unreachable<T>);
    if (column < unmasked_.begin || (column >= unmasked_.end && column < end_)) {
#pragma GCC unroll 8
      for (index row = 0; row < block_rows; ++row)
        recent_[0].data()[row] = shape_->masked(row, column, recent_[0].data()[row]);
    }
  }

  batch<T> operator()(index row, index column) const {
    return recent_[column_ - column].data()[row + back::cost_rows];
  }

 private:
  static constexpr std::size_t oldest = back::cost_columns + (back::strip_rows - 1) / rows_abreast;

  batch_costs<Distance, T> costs_;
  const T* b_;
  const table<pair_per_lane<T>, Steps>* shape_;
  index begin_;
  index end_;
  frame_range unmasked_;
  index column_ = 0;
  block_tile<T> recent_[oldest + 1];
};

/// Stores the costs of the strip that `shape` has entered. For one pair, a batch is a run of columns.
template <class Cell, class Steps, class Distance, class T>
[[gnu::flatten, gnu::noinline]] block_costs<Cell> strip_costs(const Distance& distance,
                                                              const frames_view<T>& a, const T* b,
                                                              const table<Cell, Steps>& shape,
                                                              const strip& place, T* storage) {
  constexpr index above = reach<Steps>::cost_rows;
  const batch_costs batches(distance, a, place.top - above);
  const auto costs = shape.block_in(storage, place);
  constexpr index columns_a_batch = block_costs<Cell>::columns_a_batch;
  const index first = place.begin / columns_a_batch;
  const index last = (place.end + columns_a_batch - 1) / columns_a_batch;
  batches.store(b, first, last - first,
                block_costs<Cell>{costs.at(-above, first * columns_a_batch - place.begin), costs.stride});
  shape.mask(costs, place);
  return costs;
}

}  // namespace sayso::detail::warp

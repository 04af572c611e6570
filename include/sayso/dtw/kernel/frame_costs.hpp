// Frame costs, summed in registers: a's values are broadcast, b's lie across the lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "sayso/core/matrix.hpp"
#include "sayso/distance/policy.hpp"
#include "sayso/dtw/kernel/table.hpp"

namespace sayso::detail::warp {

template <class T>
using block_column = std::array<batch<T>, block_rows>;

template <class T>
block_column<T> filled(T value) {
  block_column<T> column;
#pragma GCC unroll 8
  for (batch<T>& cell : column) cell = batch<T>(value);
  return column;
}

/// The costs of a block's frames against one batch of b, which is [feature][lane]. Only half of them are
/// computed if no more than that lie within the series.
template <class Distance, class T>
class batch_costs {
 public:
  batch_costs(const Distance& distance, frames_view<T> a, index first_row)
      : distance_(&distance),
        features_(static_cast<index>(a.features())),
        is_short_(static_cast<index>(a.frames()) - first_row <= block_rows / 2) {
    const index last_row = static_cast<index>(a.frames()) - 1;
#pragma GCC unroll 8
    for (const T*& frame : a_) frame = a.data() + std::clamp<index>(first_row++, 0, last_row) * features_;
  }

  /// Against batch `which` of b.
  block_column<T> operator()(const T* b, index which) const {
    auto sums = filled(T{0});
    b += which * features_ * lane_count<T>;
    if (is_short_)
      add_terms<block_rows / 2>(b, sums);
    else
      add_terms<block_rows>(b, sums);
#pragma GCC unroll 8
    for (batch<T>& sum : sums) sum = finished(*distance_, sum);
    return sums;
  }

 private:
  /// AVX-512 broadcasts a subtraction's second operand from memory for free, so a's values are not kept.
  template <std::size_t Rows>
  void add_terms(const T* b, block_column<T>& sums) const {
    index feature = 0;
    do {
      const batch<T> right = load_once(b + feature * lane_count<T>);
#pragma GCC unroll 8
      for (std::size_t row = 0; row < Rows; ++row)
        sums[row] = sums[row] + distance_->term(right, batch<T>(a_[row][feature]));
    } while (++feature < features_);
  }

  const Distance* distance_;
  std::array<const T*, block_rows> a_;  ///< rows outside the series repeat its ends
  index features_;
  bool is_short_;
};

/// For one pair a lane: a batch is a column, computed just as the recurrence reaches it.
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
    recent_[0] = column < end_ ? costs_(b_, column) : filled(unreachable<T>);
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
  block_column<T> recent_[oldest + 1];
};

/// For one pair: a batch is a run of columns, so the costs of the strip that `shape` has entered are stored.
template <class Steps, class Distance, class T>
[[gnu::flatten, gnu::noinline]] block_costs<one_pair<T>> strip_costs(const Distance& distance,
                                                                     const frames_view<T>& a, const T* b,
                                                                     const table<one_pair<T>, Steps>& shape,
                                                                     const strip& place, T* storage) {
  constexpr index above = reach<Steps>::cost_rows;
  const batch_costs batches(distance, a, place.top - above);
  const auto costs = shape.block_in(storage, place);
  T* out = costs.at(-above, -(place.begin % lane_count<T>));
  for (index k = place.begin / lane_count<T>, end = place.end; k * lane_count<T> < end;
       ++k, out += lane_count<T>) {
    const auto sums = batches(b, k);
#pragma GCC unroll 8
    for (index row = 0; row < block_rows; ++row) sums.data()[row].store_aligned(out + row * costs.stride);
  }
  shape.mask(costs, place);
  return costs;
}

}  // namespace sayso::detail::warp

// The shape of the table of one pair, or of one pair a lane, and of its strips under a window.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>

#include "sayso/dtw/kernel/recurrence.hpp"
#include "sayso/warping/policy.hpp"

namespace sayso::detail::warp {

/// Columns of padding on either side of every row of costs or of D.
inline constexpr index margin = 32;

/// The frame costs of a block. Row 0 is the strip's top, and column 0 its first. One pair's lie row by row,
/// since a batch of them is a run of columns. Cells that are batches lie column by column, so that one
/// pointer reaches every row.
template <class Cell>
struct block_costs {
  /// Every lag keeps one more D in a register and lengthens the strip. Six rows can afford one each.
  static constexpr index rows_abreast = has_avx512 ? 2 : 1;
  static constexpr index columns_a_batch = lane_count<typename Cell::number> / Cell::width;

  typename Cell::number* origin = nullptr;
  index stride = 0;  ///< between one pair's rows

  [[nodiscard]] auto* at(index row, index column) const {
    return origin + (Cell::width == 1 ? row * stride + column : (column * block_rows + row) * Cell::width);
  }
  static void move_to(index /*iteration*/) {}
  auto operator()(index row, index column) const { return Cell::load(at(row, column)); }
};

/// Columns [begin, end) hold all that the window allows in the block whose strip starts at row `top`.
struct strip {
  index top = 0;
  index begin = 0;
  index end = 0;

  [[nodiscard]] index columns() const { return end - begin; }
};

template <class Cell, step_pattern Steps>
class table {
  using T = typename Cell::number;
  using back = reach<Steps>;

 public:
  using lengths = std::array<index, Cell::width>;

  /// Lanes without a pair repeat the length of another.
  table(index rows, const lengths& columns, const relaxed_ends& ends)
      : rows_(rows),
        columns_(columns),
        widest_(*std::max_element(columns.begin(), columns.end())),
        ends_(ends) {
    for (std::size_t* const frames : {&ends_.a_begin, &ends_.a_end, &ends_.b_begin, &ends_.b_end})
      *frames = std::min(*frames, relaxed_ends::any);
  }

  [[nodiscard]] index rows() const { return rows_; }
  [[nodiscard]] const lengths& columns() const { return columns_; }
  [[nodiscard]] index widest() const { return widest_; }
  [[nodiscard]] index narrowest() const { return *std::min_element(columns_.begin(), columns_.end()); }

  [[nodiscard]] index last_start_row() const { return static_cast<index>(ends_.a_begin); }
  [[nodiscard]] index last_start_column() const { return static_cast<index>(ends_.b_begin); }
  [[nodiscard]] index first_end_row() const { return rows_ - 1 - static_cast<index>(ends_.a_end); }
  [[nodiscard]] index first_end_column(index columns) const {
    return columns - 1 - static_cast<index>(ends_.b_end);
  }

  /// Frames that a path may have skipped at its start are not counted, so they never make it look cheaper.
  [[nodiscard]] double divisor(index end_row, index end_column) const {
    const auto covered = [](index frames) { return static_cast<std::size_t>(std::max<index>(frames, 0)); };
    return static_cast<double>(normaliser<Steps>(covered(end_row + 1 - last_start_row()),
                                                 covered(end_column + 1 - last_start_column())));
  }

  /// Moves to the strip at row `top`, cut off before column `limit`.
  template <warping_window Window>
  strip enter(const Window& window, index top, index limit = max_series_frames) {
    frame_range all{0, widest_};  // without a window, the columns past a lane's end do it no harm
    unmasked_ = all;
    if constexpr (!std::same_as<Window, no_window>) {
      all = {widest_, 0};
      for (index row = 0; row < block_rows; ++row) {
        row_window& allowed = windows_.data()[row];
        measure(allowed, window, std::clamp<index>(top - back::cost_rows + row, 0, rows_ - 1));
        all = hull(all, allowed.any_lane);
        unmasked_ = overlap(unmasked_, allowed.every_lane);
      }
    }
    all.end = std::min(all.end, limit);
    return {top, std::min(all.begin, all.end), all.end};
  }

  /// The numbers that a block of so many columns needs.
  static index block_size(index columns) { return block_rows * block_stride(columns); }

  /// Lays the strip's block out so that column j of the table is aligned whenever j numbers are.
  [[nodiscard]] static block_costs<Cell> block_in(T* storage, const strip& place) {
    const block_costs<Cell> block{storage, block_stride(place.columns())};
    return {block.at(back::cost_rows, margin + place.begin % block.columns_a_batch), block.stride};
  }

  /// The columns that the window allows in every row of the block and in every lane.
  [[nodiscard]] const frame_range& unmasked() const { return unmasked_; }

  /// The cost in the lanes whose window holds this row of the block and column of the table; else infinity.
  [[nodiscard]] batch<T> masked(index row, index column, const batch<T>& cost) const {
    const row_window& allowed = windows_.data()[row];
    const batch<T> j(static_cast<T>(column));
    const auto inside = (j >= batch<T>::load_unaligned(allowed.begins.data())) &
                        (j < batch<T>::load_unaligned(allowed.ends.data()));
    return xsimd::select(inside, cost, batch<T>(unreachable<T>));
  }

  /// Makes every cost that the recurrence reads outside the window infinite.
  void mask(const block_costs<Cell>& block, const strip& place) const {
    const block_costs<Cell> costs = block;
    const index columns = place.columns();
    if (unmasked_.begin <= place.begin && place.end <= unmasked_.end) {
      // If only the strip's last row is handed on, nothing to the right of the strip is ever used.
      const index end = back::rows == 1 ? columns + block_rows : columns;
#pragma GCC unroll 8
      for (index row = 0; row < block_rows; ++row) shut_outside(costs, columns, row, {0, end});
      return;
    }
    const auto in_strip = [first = place.begin, columns](index column) {
      return std::clamp<index>(column - first, 0, columns);
    };
    for (index row = 0; row < block_rows; ++row) {
      const row_window& allowed = windows_.data()[row];
      const index begin = in_strip(allowed.any_lane.begin);
      const index end = in_strip(allowed.any_lane.end);
      shut_outside(costs, columns, row, {begin, end});
      if constexpr (Cell::width > 1)
        for (const auto [from, to] : {frame_range{begin, in_strip(allowed.every_lane.begin)},
                                      frame_range{in_strip(allowed.every_lane.end), end}})
          for (index column = from; column < to; ++column) {
            T* const cell = costs.at(row - back::cost_rows, column);
            Cell::store(cell, masked(row, place.begin + column, Cell::load(cell)));
          }
    }
  }

  /// The part of `mask` that lies to the left and right of the strip.
  static void mask_margins(const block_costs<Cell>& costs, const strip& place) {
    for (index row = 0; row < block_rows; ++row)
      shut_outside(costs, place.columns(), row, {0, place.columns()});
  }

 private:
  struct row_window {
    frame_range any_lane;
    frame_range every_lane;
    std::array<T, Cell::width> begins;
    std::array<T, Cell::width> ends;
  };

  [[gnu::always_inline]] static void shut_outside(const block_costs<Cell>& costs, index columns, index row,
                                                  frame_range open) {
    const batch<T> outside(unreachable<T>);
    constexpr index step = block_costs<Cell>::columns_a_batch;
    for (index column = open.begin; column > -row - back::cost_columns; column -= step)
      outside.store_unaligned(costs.at(row - back::cost_rows, column - step));
    for (index column = open.end; column < columns + block_rows - 1 - row; column += step)
      outside.store_unaligned(costs.at(row - back::cost_rows, column));
  }

  static frame_range hull(frame_range x, frame_range y) {
    return {std::min(x.begin, y.begin), std::max(x.end, y.end)};
  }
  static frame_range overlap(frame_range x, frame_range y) {
    return {std::max(x.begin, y.begin), std::min(x.end, y.end)};
  }

  static index block_stride(index columns) { return whole_batches<T>((columns + 2 * margin) * Cell::width); }

  template <class Window>
  void measure(row_window& allowed, const Window& window, index row) const {
    frame_range any_lane{widest_, 0};
    frame_range every_lane{0, widest_};
    frame_range range;
    for (std::size_t lane = 0; lane < columns_.size(); ++lane) {
      if (const index columns = columns_[lane]; lane == 0 || columns != columns_[lane - 1]) {
        range = window.allowed(row, rows_, columns);
        range = {std::clamp<index>(range.begin, 0, columns), std::clamp<index>(range.end, 0, columns)};
        any_lane = hull(any_lane, range);
        every_lane = overlap(every_lane, range);
      }
      allowed.begins[lane] = static_cast<T>(range.begin);
      allowed.ends[lane] = static_cast<T>(range.end);
    }
    allowed.any_lane = any_lane;
    allowed.every_lane = every_lane;
  }

  index rows_;
  lengths columns_;
  index widest_;
  relaxed_ends ends_;
  frame_range unmasked_;
  std::array<row_window, block_rows> windows_{};
};

}  // namespace sayso::detail::warp

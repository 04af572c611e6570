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

/// The frame costs of a block. Row 0 is the strip's top, and column 0 its first.
template <class Cell>
struct block_costs {
  typename Cell::number* origin = nullptr;
  index stride = 0;

  [[nodiscard]] auto* at(index row, index column) const {
    return origin + row * stride + column * Cell::width;
  }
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
      : rows_(rows), columns_(columns), widest_(std::ranges::max(columns)), ends_(ends) {
    for (std::size_t* const frames : {&ends_.a_begin, &ends_.a_end, &ends_.b_begin, &ends_.b_end})
      *frames = std::min(*frames, relaxed_ends::any);
  }

  [[nodiscard]] index rows() const { return rows_; }
  [[nodiscard]] const lengths& columns() const { return columns_; }
  [[nodiscard]] index widest() const { return widest_; }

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
    frame_range all{widest_, 0};
    for (index row = 0; row < block_rows; ++row) {
      row_window& allowed = windows_.data()[row];
      if constexpr (std::same_as<Window, no_window>)
        allowed.any_lane = allowed.every_lane = {0, widest_};  // columns past a lane's end do it no harm
      else
        measure(allowed, window, std::clamp<index>(top - back::cost_rows + row, 0, rows_ - 1));
      all = {std::min(all.begin, allowed.any_lane.begin), std::max(all.end, allowed.any_lane.end)};
    }
    all.end = std::min(all.end, limit);
    return strip_ = {top, std::min(all.begin, all.end), all.end};
  }

  /// The numbers that a block of so many columns needs.
  static index block_size(index columns) { return block_rows * block_stride(columns); }

  /// Lays the strip's block out so that column j of the table is aligned whenever j numbers are.
  [[nodiscard]] static block_costs<Cell> block_in(T* storage, const strip& place) {
    const index stride = block_stride(place.columns());
    return {
        storage + back::cost_rows * stride + margin * Cell::width + place.begin * Cell::width % lane_count<T>,
        stride};
  }

  /// Makes every cost that the recurrence reads outside the window infinite.
  void mask(const block_costs<Cell> costs) const {
    const batch<T> outside(unreachable<T>);
    const auto within_strip = [this](index column) {
      return std::clamp(column, strip_.begin, strip_.end) - strip_.begin;
    };
    for (index row = 0; row < block_rows; ++row) {
      const row_window& allowed = windows_.data()[row];
      const auto at = [&](index column) { return costs.at(row - back::cost_rows, column); };
      const index begin = within_strip(allowed.any_lane.begin);
      const index end = within_strip(allowed.any_lane.end);
      T* const first_read = at(-row - back::cost_columns);
      T* const last_read = at(strip_.columns() + block_rows - 1 - row);
      for (T* next = at(begin); next > first_read; next -= lanes<T>) outside.store_unaligned(next - lanes<T>);
      for (T* next = at(end); next < last_read; next += lanes<T>) outside.store_unaligned(next);

      if constexpr (Cell::width > 1) {
        const auto mask_lanes = [&](index from, index to) {
          for (index column = from; column < to; ++column) {
            const batch<T> j(static_cast<T>(strip_.begin + column));
            const auto inside = (j >= batch<T>::load_unaligned(allowed.begins.data())) &
                                (j < batch<T>::load_unaligned(allowed.ends.data()));
            Cell::store(at(column), xsimd::select(inside, Cell::load(at(column)), outside));
          }
        };
        mask_lanes(begin, within_strip(allowed.every_lane.begin));
        mask_lanes(within_strip(allowed.every_lane.end), end);
      }
    }
  }

 private:
  struct row_window {
    frame_range any_lane;
    frame_range every_lane;
    std::array<T, Cell::width> begins;
    std::array<T, Cell::width> ends;
  };

  static index block_stride(index columns) {
    return (columns + 2 * margin + lane_count<T> - 1) / lane_count<T> * lane_count<T> * Cell::width;
  }

  template <class Window>
  void measure(row_window& allowed, const Window& window, index row) const {
    frame_range any_lane{widest_, 0};
    frame_range every_lane{0, widest_};
    frame_range range;
    for (std::size_t lane = 0; lane < columns_.size(); ++lane) {
      if (const index columns = columns_[lane]; lane == 0 || columns != columns_[lane - 1]) {
        range = window.allowed(row, rows_, columns);
        range = {std::clamp<index>(range.begin, 0, columns), std::clamp<index>(range.end, 0, columns)};
        any_lane = {std::min(any_lane.begin, range.begin), std::max(any_lane.end, range.end)};
        every_lane = {std::max(every_lane.begin, range.begin), std::min(every_lane.end, range.end)};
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
  strip strip_;
  std::array<row_window, block_rows> windows_;
};

}  // namespace sayso::detail::warp

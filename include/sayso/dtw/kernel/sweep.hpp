// One pass of the recurrence down a table, a strip at a time, in memory for a few rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "sayso/dtw/kernel/table.hpp"
#include "sayso/dtw/result.hpp"

namespace sayso::detail::warp {

/// The cheapest end of a path so far.
struct path_end {
  warp_cost cost;
  index row = 0;
  index column = 0;
};

/// The cost as the caller sees it: the same whether or not the sweep stopped early.
inline warp_cost within(const warp_cost& cost, double bound) {
  return cost.normalised > bound ? warp_cost{.outcome = warp_outcome::abandoned} : cost;
}

template <class Cell, step_pattern Steps>
class sweep {
  using T = typename Cell::number;
  using V = typename Cell::value;
  using back = reach<Steps>;
  static constexpr index padding = block_rows;
  static constexpr index edge_stride = back::rows * Cell::width;
  static constexpr index kept_stride = back::strip_rows * Cell::width;

 public:
  static index edge_size(index columns) { return (columns + 2 * padding) * edge_stride; }
  static index kept_size(index columns) { return (columns + 2 * padding) * kept_stride; }
  static index edge_offset(index row, index column) {
    return (column + padding + 1) * edge_stride + row * Cell::width;
  }
  static index kept_offset(index row, index column) {
    return (column + padding) * kept_stride + row * Cell::width;
  }

  /// `edge` has room for `edge_size(shape.widest())` numbers.
  sweep(const table<Cell, Steps>& shape, T* edge) : shape_(&shape), edge_(edge) {
    clear_edge(-padding, shape.widest() + padding);
  }

  /// Runs the next strip. `kept` has room for `kept_size(place.columns())`; all of D is left there on
  /// request.
  template <class Cost>
  void advance(const strip& place, const Cost& cost, T* kept, bool keep_all = false) {
    const bool has_ends = place.top + back::strip_rows > shape_->first_end_row();
    index keep_from = keep_all ? 0 : place.columns() + padding;
    if (has_ends && !keep_all) keep_from = shape_->first_end_column(shape_->narrowest()) - place.begin;
    recurrence<Cell, Steps, Cost>::run(
        cost,
        {.columns = place.columns(),
         .edge = edge_ + edge_offset(-back::rows, place.begin),
         .kept = kept + kept_offset(0, 0),
         .keep_from = keep_from,
         .start_columns = place.top == 0 ? shape_->last_start_column() + 1 - place.begin : 0,
         .start_rows =
             place.begin == 0 ? std::min(shape_->last_start_row() + 1 - place.top, back::strip_rows) : 0});
    if (last_.begin < place.begin) clear_edge(last_.begin, std::min(last_.end, place.begin));
    if (last_.end > place.end) clear_edge(std::max(last_.begin, place.end), last_.end);
    last_ = place;
    if (has_ends) collect_ends(kept);
  }

  /// Carries on from an edge that the caller has put back.
  void resume() { last_ = {0, 0, shape_->widest()}; }

  /// No lane can still find an end within the bound. Costs are not negative, so D only grows along a path.
  [[nodiscard]] bool is_past(double bound) const {
    if (bound == unreachable<double> || last_.top + back::strip_rows <= shape_->last_start_row())
      return false;
    const T* const first = edge_ + edge_offset(-back::rows, last_.begin);
    const T* const last = first + last_.columns() * edge_stride;
    batch<T> least(unreachable<T>);
    const T* next = first;
    for (; last - next >= lane_count<T>; next += lanes<T>)
      least = xsimd::min(least, batch<T>::load_unaligned(next));
    std::array<T, lanes<T>> lowest{};
    least.store_unaligned(lowest.data());
    for (; next < last; ++next) lowest[0] = std::min(lowest[0], *next);
    for (std::size_t lane = 0; lane < lowest.size(); ++lane)
      if (lowest[lane] / shape_->divisor(shape_->rows() - 1, shape_->columns()[lane % ends_.size()] - 1) <=
          bound)
        return false;
    return true;
  }

  [[nodiscard]] const std::array<path_end, Cell::width>& ends() const { return ends_; }

 private:
  void clear_edge(index begin, index end) {
    T* const cells = edge_ + edge_offset(-back::rows, 0);
    index next = begin * edge_stride;
    for (; next + lane_count<T> <= end * edge_stride; next += lane_count<T>)
      batch<T>(unreachable<T>).store_unaligned(cells + next);
    for (; next < end * edge_stride; ++next) cells[next] = unreachable<T>;
  }

  /// Ends lie in the last column and in the last row. Of equal ones, the first is taken.
  void collect_ends(const T* kept) {
    const index last_row = shape_->rows() - 1;
    const index bottom = std::min(last_.top + back::strip_rows - 1, last_row);
    for (index row = std::max(last_.top, shape_->first_end_row()); row <= bottom; ++row)
      for (std::size_t lane = 0; lane < ends_.size(); ++lane) {
        const index columns = shape_->columns()[lane];
        const index first = row == last_row ? shape_->first_end_column(columns) : columns - 1;
        for (index column = std::max(first, last_.begin); column < std::min(columns, last_.end); ++column) {
          const double raw = (kept + lane)[kept_offset(row - last_.top, column - last_.begin)];
          const double normalised = raw / shape_->divisor(row, column);
          if (normalised < ends_[lane].cost.normalised)
            ends_[lane] = {{raw, normalised, warp_outcome::found}, row, column};
        }
      }
  }

  const table<Cell, Steps>* shape_;
  T* edge_;  ///< infinite outside the columns of `last_`
  strip last_;
  std::array<path_end, Cell::width> ends_{};
};

}  // namespace sayso::detail::warp

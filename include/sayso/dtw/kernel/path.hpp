// The best path. Strips are remembered until a budget is full; then only the edge is saved and the memory is
// used again. On the way back, each such segment is computed once more, up to the path's column.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "sayso/dtw/kernel/frame_costs.hpp"
#include "sayso/dtw/kernel/sweep.hpp"
#include "sayso/dtw/result.hpp"

namespace sayso::detail::warp {

template <class T>
struct path_buffers {
  /// A strip's frame costs, the edge above it and its D.
  struct remembered {
    strip place;
    block_costs<one_pair<T>> costs;
    const T* above = nullptr;
    const T* kept = nullptr;
  };

  aligned_vector<T> memory;
  aligned_vector<T> edge;
  std::vector<remembered> strips;  ///< of the segment in memory
  std::vector<index> segment_tops;
  aligned_vector<T> segment_edges;
  index least_budget = index{1} << 19;  ///< numbers
};

template <class T, class Distance, class Steps, class Window>
class path_finder {
  using back = reach<Steps>;
  using pass_type = sweep<one_pair<T>, Steps>;

 public:
  /// `a` is prepared; `b` is prepared and packed with its frames across the lanes.
  path_finder(const Distance& distance, const warping<Steps, Window>& rule, frames_view<T> a, const T* b,
              index b_frames, path_buffers<T>& buffers)
      : distance_(distance),
        window_(rule.window),
        a_(a),
        b_(b),
        buffers_(buffers),
        shape_(static_cast<index>(a.frames()), {b_frames}, rule.ends),
        edge_size_(pass_type::edge_size(b_frames)),
        pass_(shape_, at_least(buffers.edge, edge_size_)) {
    // Segments and saved edges take the least memory together when they take the same.
    const index whole = (shape_.rows() / back::strip_rows + 1) * strip_size(b_frames);
    const auto balanced = static_cast<index>(std::sqrt(static_cast<double>(whole * edge_size_)));
    budget_ = std::min(whole, std::max({buffers.least_budget, balanced, strip_size(b_frames)}));
    at_least(buffers.memory, budget_);
  }

  void find(double bound, alignment& result) {
    buffers_.segment_tops.clear();
    used_ = budget_;
    for (index top = 0; top < shape_.rows() && (top == 0 || !pass_.is_past(bound)); top += back::strip_rows) {
      const strip place = shape_.enter(window_, top);
      if (used_ + strip_size(place.columns()) > budget_) begin_segment(top);
      remember(place);
    }
    const path_end end = pass_.ends()[0];
    result.cost = within(end.cost, bound);
    result.path.clear();
    if (!result.cost.found()) return;
    result.path.reserve(static_cast<std::size_t>(shape_.rows() + shape_.widest()));
    trace_back(end.row, end.column, result.path);
    std::reverse(result.path.begin(), result.path.end());
  }

 private:
  static index strip_size(index columns) {
    return whole_batches<T>(table<one_pair<T>, Steps>::block_size(columns) + pass_type::edge_size(columns) +
                            pass_type::kept_size(columns));
  }

  T* last_segment_edge() {
    return buffers_.segment_edges.data() + (std::ssize(buffers_.segment_tops) - 1) * edge_size_;
  }

  void begin_segment(index top) {
    buffers_.segment_tops.push_back(top);
    buffers_.segment_edges.resize(buffers_.segment_tops.size() * static_cast<std::size_t>(edge_size_));
    std::copy_n(buffers_.edge.data(), edge_size_, last_segment_edge());
    buffers_.strips.clear();
    used_ = 0;
  }

  void remember(const strip& place) {
    T* const storage = buffers_.memory.data() + used_;
    T* const above = storage + shape_.block_size(place.columns());
    T* const kept = above + pass_type::edge_size(place.columns());
    used_ += strip_size(place.columns());
    std::copy(buffers_.edge.data() + place.begin * back::rows,
              buffers_.edge.data() + place.begin * back::rows + (kept - above), above);
    const auto costs = strip_costs(distance_, a_, b_, shape_, place, storage);
    pass_.advance(place, costs, kept, true);
    buffers_.strips.push_back({place, costs, above, kept});
  }

  /// Brings back the segment that holds this cell, as far as the cell.
  void recall(index row, index column) {
    while (buffers_.segment_tops.back() > row) buffers_.segment_tops.pop_back();
    std::copy_n(last_segment_edge(), edge_size_, buffers_.edge.data());
    pass_.resume();
    buffers_.strips.clear();
    used_ = 0;
    for (index top = buffers_.segment_tops.back(); top <= row; top += back::strip_rows)
      remember(shape_.enter(window_, top, column + 1));
  }

  void trace_back(index row, index column, std::vector<frame_pair>& path) {
    const auto visit = [&] {
      path.push_back({static_cast<std::size_t>(row), static_cast<std::size_t>(column)});
    };
    for (;;) {
      if (row < buffers_.segment_tops.back()) recall(row, column);
      while (buffers_.strips.back().place.top > row) buffers_.strips.pop_back();
      const step* const taken = step_into(buffers_.strips.back(), row, column);
      if (taken == nullptr) return visit();
      for (std::size_t k = taken->count; k-- > 0;) {
        visit();
        row -= taken->moves[k].a;
        column -= taken->moves[k].b;
      }
    }
  }

  /// The cheapest step that ends in this cell, or null if the path starts here.
  const step* step_into(const typename path_buffers<T>::remembered& in, index row, index column) const {
    const bool may_start =
        (row == 0 && column <= shape_.last_start_column()) || (column == 0 && row <= shape_.last_start_row());
    row -= in.place.top;
    column -= in.place.begin;
    T least = may_start ? in.costs(row, column) : unreachable<T>;
    const step* best = nullptr;
#pragma GCC unroll 8
    for (const step& each : Steps::steps) {
      index i = row - each.total.a;
      index j = column - each.total.b;
      if (i >= 0 && j < 0) continue;
      T sum = i < 0 ? in.above[pass_type::edge_offset(i, j)] : in.kept[pass_type::kept_offset(i, j)];
      for (std::size_t k = 0; k < each.count; ++k)
        sum += static_cast<T>(each.moves[k].weight) * in.costs(i += each.moves[k].a, j += each.moves[k].b);
      best = sum < least ? &each : best;
      least = std::min(least, sum);
    }
    return best;
  }

  const Distance& distance_;
  const Window& window_;
  frames_view<T> a_;
  const T* b_;
  path_buffers<T>& buffers_;
  table<one_pair<T>, Steps> shape_;
  index edge_size_;
  pass_type pass_;
  index budget_ = 0;
  index used_ = 0;
};

}  // namespace sayso::detail::warp

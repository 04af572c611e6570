// The cost of the best path, without the path.
#pragma once

#include <array>

#include "sayso/dtw/kernel/frame_costs.hpp"
#include "sayso/dtw/kernel/sweep.hpp"

namespace sayso::detail::warp {

template <class T>
struct sweep_buffers {
  aligned_vector<T> costs;
  aligned_vector<T> edge;
  aligned_vector<T> kept;
};

/// `a` is prepared; `b` is prepared and packed for this kind of cell.
template <class Cell, class Distance, class Steps, class Window, class T>
std::array<path_end, Cell::width> best_ends(const Distance& distance, const warping<Steps, Window>& rule,
                                            frames_view<T> a, const T* b,
                                            const std::array<index, Cell::width>& b_frames, double bound,
                                            sweep_buffers<T>& buffers) {
  table<Cell, Steps> shape(static_cast<index>(a.frames()), b_frames, rule.ends);
  using pass_type = sweep<Cell, Steps>;
  pass_type pass(shape, at_least(buffers.edge, pass_type::edge_size(shape.widest())));

  T* const kept = at_least(buffers.kept, pass_type::kept_size(shape.widest()));
  for (index top = 0; top < shape.rows(); top += reach<Steps>::strip_rows) {
    if (top > 0 && pass.is_past(bound)) break;
    const strip place = shape.enter(rule.window, top);
    if constexpr (Cell::width > 1 && has_avx512)
      pass.advance(place, column_costs(distance, a, b, shape, place), kept);
    else
      pass.advance(place,
                   strip_costs(distance, a, b, shape, place,
                               at_least(buffers.costs, shape.block_size(shape.widest()))),
                   kept);
  }
  return pass.ends();
}

}  // namespace sayso::detail::warp

#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sayso/hmm/state_graph.hpp"

namespace sayso {

struct viterbi_workspace {
  std::vector<std::uint32_t> path;  ///< the last call's state for each frame; empty if there was no path
  std::vector<double> before;
  std::vector<double> now;
  std::vector<std::uint32_t> came_from;
};

/// The log-probability of the best path, which is left in `scratch.path`; `impossible` if there is none.
/// best_t(j) = log_emissions(t, j) + max_i (best_{t-1}(i) + log a_ij). The earlier arc wins a tie.
template <std::floating_point T>
double viterbi(const state_graph& graph, frames_view<T> log_emissions, viterbi_workspace& scratch) {
  require_trellis(graph, log_emissions);
  const std::size_t states = graph.size();
  scratch.before.resize(states);
  scratch.now.resize(states);
  scratch.came_from.resize(log_emissions.frames() * states);
  double* before = scratch.before.data();
  double* now = scratch.now.data();
  for (std::size_t j = 0; j < states; ++j) now[j] = graph[j].log_start + log_emissions[0][graph[j].emission];
  for (std::size_t frame = 1; frame < log_emissions.frames(); ++frame) {
    std::swap(before, now);
    const auto emissions = log_emissions[frame];
    std::uint32_t* const came_from = &scratch.came_from[frame * states];
    for (std::size_t j = 0; j < states; ++j) {
      double best = impossible;
      std::uint32_t source = 0;
      for (const state_arc& arc : graph[j].incoming) {
        const double score = before[arc.from] + arc.log_probability;
        source = score > best ? arc.from : source;
        best = score > best ? score : best;
      }
      now[j] = best + emissions[graph[j].emission];
      came_from[j] = source;
    }
  }

  double best = impossible;
  std::uint32_t state = 0;
  for (std::uint32_t j = 0; j < states; ++j)
    if (const double score = now[j] + graph[j].log_end; score > best) {
      best = score;
      state = j;
    }
  scratch.path.resize(best == impossible ? 0 : log_emissions.frames());
  for (std::size_t frame = scratch.path.size(); frame-- > 0;) {
    scratch.path[frame] = state;
    state = scratch.came_from[frame * states + state];
  }
  return best;
}

/// Calls visit(state, begin, end) for each run of frames [begin, end) that a path spends in one state.
template <std::invocable<std::size_t, std::size_t, std::size_t> Visit>
void for_each_visit(std::span<const std::uint32_t> path, const Visit& visit) {
  for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end) {
    while (end < path.size() && path[end] == path[begin]) ++end;
    visit(path[begin], begin, end);
  }
}

}  // namespace sayso

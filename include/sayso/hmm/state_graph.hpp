// A hidden Markov model's structure, which knows nothing of what its states emit.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "sayso/core/matrix.hpp"

namespace sayso {

/// The logarithm of zero.
inline constexpr double impossible = -std::numeric_limits<double>::infinity();

struct state_arc {
  std::uint32_t from = 0;
  double log_probability = 0;
};

struct graph_state {
  std::size_t emission = 0;  ///< its column in a table of log emissions; states may share one
  double log_start = impossible;
  double log_end = impossible;
  std::vector<state_arc> incoming{};
};

using state_graph = std::vector<graph_state>;

/// The most frames times states that one alignment may take.
inline constexpr std::size_t max_trellis_cells = 50'000'000;

inline void require_trellis_size(std::size_t frames, std::size_t states) {
  if (frames == 0) throw unusable_input(reason::too_short, "there are no frames to align");
  if (states > max_trellis_cells / frames)
    throw unusable_input(reason::too_long, frames, " frames by ", states, " states is past the limit of ",
                         max_trellis_cells);
}

/// Checks a graph against its table of frames x emissions.
template <std::floating_point T>
void require_trellis(const state_graph& graph, frames_view<T> log_emissions) {
  require(!graph.empty(), "the graph has no states");
  require_trellis_size(log_emissions.frames(), graph.size());
  for (const auto& state : graph) {
    require(state.emission < log_emissions.features(), "a state emits column ", state.emission, " of only ",
            log_emissions.features());
    for (const auto& arc : state.incoming)
      require(arc.from < graph.size(), "an arc comes from state ", arc.from, " of only ", graph.size());
  }
}

}  // namespace sayso

// Greedy searches: Devijver and Kittler's SFS, SBS and plus-l-take-away-r.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "sayso/search/state.hpp"

namespace sayso {

/// Adds the best feature, or removes the worst, and never goes back.
template <direction Way>
struct sequential_search {
  static constexpr std::string_view name = Way == direction::forward ? "forward" : "backward";

  void run(search_state& state) const {
    for (auto subset = state.start(Way); !state.has_arrived(subset, Way);)
      subset = state.step(subset, Way).subset;
  }
};

using sequential_forward = sequential_search<direction::forward>;
using sequential_backward = sequential_search<direction::backward>;

/// Rounds of l additions and r removals: from no features if l > r, and from all, removing first, if l < r.
struct plus_l_take_away_r {
  static constexpr std::string_view name = "plus-l-take-away-r";

  std::size_t add = 2;     ///< l
  std::size_t remove = 1;  ///< r

  void run(search_state& state) const {
    require(add != remove, "plus-l-take-away-r never moves when l and r are both ", add);
    const direction way = add > remove ? direction::forward : direction::backward;
    feature_subset subset = state.start(way);
    const auto take_steps = [&](std::size_t steps, direction towards) {
      for (std::size_t taken = 0; taken < steps && !state.candidates(subset, towards).empty(); ++taken)
        subset = state.step(subset, towards).subset;
    };
    const auto [back, onward] = std::minmax(add, remove);
    for (bool last_round = false; !last_round && !state.has_arrived(subset, way);) {
      take_steps(onward, way);
      last_round = state.candidates(subset, way).empty();
      take_steps(back, opposite(way));
    }
  }
};

}  // namespace sayso

// The floating searches of Pudil, Novovicova and Kittler: SFFS and SBFS.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/search/state.hpp"

namespace sayso {

/// After each step, steps back for as long as that finds a strictly better subset of the size it returns to.
/// Each step back lowers a size's best cost, so the search ends.
template <direction Way>
struct floating_search {
  static constexpr std::string_view name =
      Way == direction::forward ? "floating-forward" : "floating-backward";

  /// mlxtend's narrower rule: a step back must also beat the subset it leaves, and never undoes the last
  /// step.
  bool cautious = false;

  void run(search_state& state) const {
    for (auto subset = state.start(Way); !state.has_arrived(subset, Way);) {
      costed_subset current = state.step(subset, Way);
      while (true) {
        auto changes = state.candidates(current.subset, opposite(Way));
        if (cautious)
          std::erase_if(changes, [&](std::size_t feature) {
            return subset.contains(feature) == (Way == direction::backward);
          });
        if (changes.empty()) break;
        costed_subset back = state.best_change(current.subset, changes);
        if (!state.improves(back) || (cautious && back.cost >= current.cost)) break;
        current = std::move(back);
        state.move_to(current);
      }
      subset = std::move(current.subset);
    }
  }
};

using floating_forward = floating_search<direction::forward>;
using floating_backward = floating_search<direction::backward>;

}  // namespace sayso

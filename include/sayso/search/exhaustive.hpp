#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "sayso/search/state.hpp"

namespace sayso {

/// Costs every subset in the size range, so it finds the optimum. For few features, or a narrow range.
struct exhaustive_search {
  static constexpr std::string_view name = "exhaustive";

  std::size_t max_subsets = std::size_t{1} << 20U;  ///< a larger search is refused

  void run(search_state& state) const {
    const auto free = state.candidates(state.forced(), direction::forward);
    double subsets = 0;
    double of_size = 1;  // free.size() choose added
    for (std::size_t added = 0; state.forced().size() + added <= state.max_size(); ++added) {
      if (state.forced().size() + added >= state.min_size()) subsets += of_size;
      of_size = of_size * static_cast<double>(free.size() - added) / static_cast<double>(added + 1);
    }
    require(subsets <= static_cast<double>(max_subsets), "an exhaustive search would cost ", subsets,
            " subsets, above the limit of ", max_subsets, "; narrow the sizes or use a floating search");
    state.expect_evaluations(static_cast<std::size_t>(subsets));
    if (state.forced().size() == state.min_size()) state.start(direction::forward);
    extend(state, state.forced(), free);
  }

 private:
  /// Costs every subset made of `base` and some of `free`, those that differ in their last feature together.
  static void extend(search_state& state, const feature_subset& base, std::span<const std::size_t> free) {
    if (free.empty() || base.size() == state.max_size() || base.size() + free.size() < state.min_size())
      return;
    if (base.size() + 1 >= state.min_size())
      if (const costed_subset best = state.best_change(base, free); state.improves(best)) state.move_to(best);
    for (std::size_t next = 0; next < free.size(); ++next)
      extend(state, base.with(free[next]), free.subspan(next + 1));
  }
};

}  // namespace sayso

// What a search policy must do, and the function that runs one.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

#include "sayso/core/stored.hpp"
#include "sayso/search/state.hpp"

namespace sayso {

// clang-format off
/// | Expression          | Result           | Meaning                                                       |
/// |---------------------|------------------|---------------------------------------------------------------|
/// | `S::name`           | std::string_view | as tables show it                                             |
/// | `search.run(state)` | void             | moves to at least one subset of every size in `state`'s range |
// clang-format on
template <class S>
concept search_policy = has_name<S> && requires(const S& search, search_state& state) { search.run(state); };

/// Looks for the subsets of features 0 ... features - 1 that have the least cost.
template <class Search, class Objective>
search_result search_subsets(const Search& search, const Objective& objective, std::size_t features,
                             const search_options& options = {}, const execution& context = {}) {
  static_assert(
      search_policy<Search>,
      "a search policy needs `static constexpr std::string_view name` and `void run(search_state&) const`");
  static_assert(subset_objective<Objective>,
                "an objective takes a `const feature_subset&` and returns a double or a `subset_cost`");
  search_state state(objective, features, options, context);
  search.run(state);
  return std::move(state).finish();
}

}  // namespace sayso

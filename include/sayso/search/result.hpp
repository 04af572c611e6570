#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <vector>

#include "sayso/search/objective.hpp"

namespace sayso {

/// Ordered by cost, and then by the lowest feature indices: the tie-break of every search.
struct costed_subset {
  subset_cost cost;
  feature_subset subset;

  friend auto operator<=>(const costed_subset&, const costed_subset&) = default;
};

struct search_result {
  std::vector<costed_subset> best;   ///< the best found of each size in the range, smallest first
  std::vector<costed_subset> trace;  ///< every subset that the search moved to, in order
  std::size_t evaluations = 0;       ///< distinct subsets costed

  [[nodiscard]] const costed_subset& of_size(std::size_t size) const {
    const auto found =
        std::ranges::find(best, size, [](const costed_subset& each) { return each.subset.size(); });
    require(found != best.end(), "the search did not cover size ", size);
    return *found;
  }

  /// The least cost, at the smallest size that reaches it. That cost is optimistic: it chose the subset.
  [[nodiscard]] const costed_subset& least_cost() const {
    require(!best.empty(), "the search found no subset");
    return *std::ranges::min_element(best, {}, &costed_subset::cost);
  }
};

}  // namespace sayso

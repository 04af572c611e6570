// A new search policy: rank the features by their cost alone, then take them in that order.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <string_view>
#include <vector>

#include "sayso/search.hpp"

struct best_individuals {
  static constexpr std::string_view name = "best-individuals";

  void run(sayso::search_state& state) const {
    sayso::feature_subset subset = state.start(sayso::direction::forward);
    auto ranked = state.candidates(subset, sayso::direction::forward);
    std::ranges::sort(ranked, {},
                      [&](std::size_t feature) { return state.costed(state.forced().with(feature)); });
    for (auto next = ranked.begin(); subset.size() < state.max_size(); ++next) {
      subset = subset.with(*next);
      state.move_to(state.costed(subset));
    }
  }
};

int main() {
  // How far the chosen weights are from adding up to 10.
  const std::vector<double> weights{1, 9, 4, 8, 6};
  const auto miss = [&](const sayso::feature_subset& subset) {
    double sum = 0;
    for (const std::size_t feature : subset) sum += weights[feature];
    return (sum - 10) * (sum - 10);
  };
  const auto ranked = sayso::search_subsets(best_individuals{}, miss, weights.size()).of_size(2);
  const auto floating = sayso::search_subsets(sayso::floating_forward{}, miss, weights.size()).of_size(2);
  std::cout << "ranking picks " << to_string(ranked.subset) << ", floating search "
            << to_string(floating.subset) << '\n';
  return ranked.subset == sayso::feature_subset{1, 3} && floating.cost.value == 0 ? 0 : 1;
}

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "sayso/search.hpp"
#include "support/checks.hpp"
#include "support/rugged_objective.hpp"

BOOST_AUTO_TEST_SUITE(strategies)

using sayso::feature_subset;
using sayso::search_subsets;

/// Feature 0 is the best alone, but 1 and 2 are the best together. Every feature helps.
double nested_trap(const feature_subset& subset) {
  double cost = subset.contains(1) && subset.contains(2) ? -4 : 0;
  for (const std::size_t feature : subset) cost -= std::vector{5.0, 3.0, 2.5, 1.0}[feature];
  return cost;
}

std::string sizes_in(const sayso::search_result& result) {
  std::string sizes;
  for (const auto& step : result.trace) sizes += std::to_string(step.subset.size());
  return sizes;
}

BOOST_AUTO_TEST_CASE(stepping_back_escapes_a_greedy_choice) {
  const auto best_pair = [](const auto& search) {
    return to_string(search_subsets(search, &nested_trap, 4).of_size(2).subset);
  };
  BOOST_TEST(best_pair(sayso::sequential_forward{}) == "0 1");
  BOOST_TEST(best_pair(sayso::floating_forward{}) == "1 2");
  BOOST_TEST(best_pair(sayso::plus_l_take_away_r{}) == "1 2");
  BOOST_TEST(best_pair(sayso::floating_forward{.cautious = true}) == "0 1");
}

BOOST_AUTO_TEST_CASE(floating_search_steps_back_more_than_once_a_round) {
  const auto objective = [](const feature_subset& subset) {
    if (subset == feature_subset{1, 2, 3} || subset == feature_subset{2, 3}) return -100.0;
    return subset == feature_subset::all(subset.size()) ? -1.0 : 0.0;
  };
  BOOST_TEST(sizes_in(search_subsets(sayso::floating_forward{}, objective, 5)) == "123432345");
}

BOOST_AUTO_TEST_CASE(plus_l_take_away_r_moves_as_the_paper_says) {
  const auto sizes = [](std::size_t add, std::size_t remove, const sayso::search_options& options) {
    return sizes_in(
        search_subsets(sayso::plus_l_take_away_r{add, remove}, support::rugged_objective{}, 8, options));
  };
  BOOST_TEST(sizes(2, 1, {.max_size = 3}) == "121232343");
  BOOST_TEST(sizes(1, 3, {.min_size = 4}) == "876565434");
  BOOST_CHECK_EXCEPTION(sizes(2, 2, {}), std::invalid_argument, support::mentions("both 2"));
}

BOOST_AUTO_TEST_CASE(exhaustive_search_finds_the_optimum) {
  const support::rugged_objective objective{3};
  std::vector<double> least(10, HUGE_VAL);
  for (unsigned mask = 1; mask < 512; ++mask) {
    feature_subset subset;
    for (unsigned feature = 0; feature < 9; ++feature)
      if ((mask >> feature) % 2 == 1) subset = subset.with(feature);
    least[subset.size()] = std::min(least[subset.size()], objective(subset));
  }
  const auto result = search_subsets(sayso::exhaustive_search{}, objective, 9);
  BOOST_TEST(result.evaluations == 511U);
  for (const auto& best : result.best) BOOST_TEST(best.cost.value == least[best.subset.size()]);
  BOOST_TEST(result.least_cost().cost.value == std::ranges::min(least));
  BOOST_CHECK_EXCEPTION(search_subsets(sayso::exhaustive_search{}, objective, 2000), std::invalid_argument,
                        support::mentions("above the limit"));
}

BOOST_AUTO_TEST_CASE(more_than_64_features) {
  const auto wants_the_last = [](const feature_subset& subset) { return -static_cast<double>(subset[0]); };
  const auto result = search_subsets(sayso::floating_forward{}, wants_the_last, 200, {.max_size = 3});
  BOOST_TEST(to_string(result.of_size(3).subset) == "197 198 199");
}

struct whole_steps {
  std::vector<std::size_t>& step_sizes;

  double operator()(const feature_subset& subset) const { return nested_trap(subset); }
  [[nodiscard]] std::vector<sayso::subset_cost> costs_of_step(const feature_subset& base,
                                                              std::span<const std::size_t> features,
                                                              const sayso::execution& context) const {
    step_sizes.push_back(features.size());
    return sayso::costs_of_step(&nested_trap, base, features, context);
  }
};

BOOST_AUTO_TEST_CASE(an_objective_may_cost_a_whole_step_at_once) {
  std::vector<std::size_t> step_sizes;
  const auto result = search_subsets(sayso::sequential_forward{}, whole_steps{step_sizes}, 4);
  BOOST_TEST(step_sizes == (std::vector<std::size_t>{4, 3, 2, 1}));
  BOOST_TEST((result.trace == search_subsets(sayso::sequential_forward{}, &nested_trap, 4).trace));
}

BOOST_AUTO_TEST_SUITE_END()

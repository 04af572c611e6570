// What every search policy promises.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <vector>

#include "sayso/core/tbb_executor.hpp"
#include "sayso/search.hpp"
#include "support/checks.hpp"
#include "support/rugged_objective.hpp"

BOOST_AUTO_TEST_SUITE(contract)

using sayso::feature_subset;
using sayso::search_subsets;

template <std::size_t Add, std::size_t Remove>
struct plus_take_away : sayso::plus_l_take_away_r {
  plus_take_away() : sayso::plus_l_take_away_r{Add, Remove} {}
};

using policies = std::tuple<sayso::sequential_forward, sayso::sequential_backward, sayso::plus_l_take_away_r,
                            plus_take_away<2, 5>, plus_take_away<3, 0>, sayso::floating_forward,
                            sayso::floating_backward, sayso::exhaustive_search>;

BOOST_AUTO_TEST_CASE_TEMPLATE(every_size_in_range_gets_a_subset_and_none_is_costed_twice, Search, policies) {
  const support::rugged_objective rugged{1};
  for (std::size_t features = 1; features <= 6; ++features)
    for (std::size_t least = 1; least <= features; ++least)
      for (std::size_t most = least; most <= features; ++most)
        for (const auto& forced : {feature_subset{}, feature_subset{features / 2}}) {
          std::set<feature_subset> seen;
          const auto objective = [&](const feature_subset& subset) {
            BOOST_TEST(
                (!subset.empty() && std::ranges::includes(subset, forced) && seen.insert(subset).second));
            return rugged(subset);
          };
          const auto result = search_subsets(Search{}, objective, features, {least, most, forced});
          BOOST_TEST(result.evaluations == seen.size());
          BOOST_TEST_REQUIRE(result.best.size() == most - least + 1);
          for (std::size_t size = least; size <= most; ++size)
            BOOST_TEST(result.of_size(size).cost.value == rugged(result.of_size(size).subset));
          for (const auto& [cost, subset] : result.trace)
            if (subset.size() >= least && subset.size() <= most)
              BOOST_TEST((result.of_size(subset.size()).cost <= cost));
        }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(ties_go_to_the_smooth_cost_and_then_to_low_indices, Search, policies) {
  const auto flat = [](const feature_subset&) { return 1.0; };
  BOOST_TEST(to_string(search_subsets(Search{}, flat, 7).of_size(3).subset) == "0 1 2");
  const auto likes_5 = [](const feature_subset& subset) {
    return sayso::subset_cost(1, subset.contains(5) ? 0 : 1);
  };
  BOOST_TEST(to_string(search_subsets(Search{}, likes_5, 7).of_size(3).subset) == "0 1 5");
}

BOOST_AUTO_TEST_CASE_TEMPLATE(threads_do_not_change_the_result, Search, policies) {
  const support::rugged_objective rugged{2};
  BOOST_TEST((search_subsets(Search{}, rugged, 9).trace ==
              search_subsets(Search{}, rugged, 9, {}, {.run = sayso::tbb_executor(2)}).trace));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(progress_rises_to_the_total_and_can_cancel, Search, policies) {
  std::vector<double> shares;
  sayso::execution context{.on_progress = [&](const sayso::progress& now) {
    shares.push_back(static_cast<double>(now.done) / static_cast<double>(now.total));
    return true;
  }};
  search_subsets(Search{}, support::rugged_objective{}, 8, {2, 6}, context);
  BOOST_TEST((std::ranges::is_sorted(shares) && shares.front() == 0 && shares.back() == 1));
  context.on_progress = [](const sayso::progress& now) { return now.done < 2; };
  BOOST_CHECK_THROW(search_subsets(Search{}, support::rugged_objective{}, 8, {}, context), sayso::cancelled);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(impossible_requests_are_named, Search, policies) {
  using std::invalid_argument, support::mentions;
  const auto search = [](const sayso::search_options& options) {
    search_subsets(
        Search{}, [](const feature_subset& subset) { return subset.size() == 2 ? NAN : 0.0; }, 4, options);
  };
  BOOST_CHECK_EXCEPTION(search({.max_size = 5}), invalid_argument,
                        mentions("5 features cannot be chosen from 4"));
  BOOST_CHECK_EXCEPTION(search({.min_size = 0}), invalid_argument, mentions("cannot be 0"));
  BOOST_CHECK_EXCEPTION(search({.min_size = 3, .max_size = 2}), invalid_argument,
                        mentions("above the greatest"));
  BOOST_CHECK_EXCEPTION(search({.forced = {4}}), invalid_argument, mentions("feature 4"));
  BOOST_CHECK_EXCEPTION(search({.max_size = 1, .forced = {0, 1}}), invalid_argument, mentions("do not fit"));
  BOOST_CHECK_EXCEPTION(search({}), invalid_argument, mentions("not finite"));
}

BOOST_AUTO_TEST_SUITE_END()

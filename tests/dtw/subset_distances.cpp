#include "sayso/dtw/subset_distances.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "sayso/dtw.hpp"
#include "support/checks.hpp"
#include "support/dtw_oracle.hpp"
#include "support/random_series.hpp"

BOOST_AUTO_TEST_SUITE(shared_cost_kernel)

using namespace sayso;
using features = std::vector<std::size_t>;

struct pairs {
  static constexpr std::size_t width = 7;
  std::vector<matrix<float>> series;
  std::vector<comparison<weighted_euclidean>> comparisons;

  pairs() {
    random_source random(3);
    series.reserve(22);
    for (std::size_t k = 0; k < 22; ++k)
      series.push_back(support::random_series(random, k == 5 ? 1 : 9 + random.below(22), width));
    // Feature 6 dwarfs the others: taking it out by subtraction would leave only rounding error.
    comparisons.push_back(
        {series[0], {series.begin() + 3, series.end()}, weighted_euclidean({1, 2, 3, 1, 0.5, 1, 1e5})});
    comparisons.push_back({series[1], {}});
    comparisons.push_back({series[2], {series[4], series[0]}});
  }

  template <class Warping>
  void check(const Warping& rule) const {
    const subset_distances<weighted_euclidean, Warping> kernel(comparisons, rule);
    BOOST_TEST(kernel.pairs() == 21U);
    const auto check_row = [&](const feature_subset& subset, std::span<const double> costs) {
      auto cost = costs.begin();
      for (const auto& each : comparisons)
        for (const frames_view<float> second : each.seconds) {
          const double expected =
              support::dtw_oracle(each.distance.restricted_to(subset), as_warping(rule),
                                  select_features(each.first, subset), select_features(second, subset))
                  .by_table()
                  .normalised;
          BOOST_TEST(
              (std::isinf(expected) ? *cost == expected : std::abs(*cost - expected) < 1e-5 * expected),
              *cost << " is not " << expected);
          ++cost;
        }
    };
    const std::vector<std::pair<feature_subset, features>> requests{
        {{}, {4, 0}},
        {{1, 2, 5}, {0, 3, 6}},
        {{0, 6}, {6}},
        {{1, 2, 3, 6}, {6, 2}},
        {feature_subset::all(width), {0, 1, 2, 3, 4, 5, 6}}};
    for (const auto& [base, candidates] : requests) {
      const matrix<double> costs = kernel.toggled(base, candidates);
      for (std::size_t k = 0; k < candidates.size(); ++k)
        check_row(base.contains(candidates[k]) ? base.without(candidates[k]) : base.with(candidates[k]),
                  row_of(costs, k));
    }
    check_row({1, 4}, kernel.on({1, 4}));
  }
};

BOOST_FIXTURE_TEST_CASE(every_candidate_has_the_cost_of_its_subset, pairs) {
  check(slanted_band{0.2, 3});
  check(warping<symmetric_p05>{.ends = {2, 1, 1, 2}});
}

BOOST_AUTO_TEST_CASE(no_pair_of_thousands_is_left_out) {
  const matrix<float> zero{{0, 0}};
  const matrix<float> other{{2, 3}};
  const subset_distances kernel(std::vector(5000, comparison<>{zero, {other}}));
  const auto costs = kernel.on({1});
  BOOST_TEST(std::ranges::count(costs, 9.0 / 2) == 5000);  // symmetric2 divides by the two lengths
}

BOOST_FIXTURE_TEST_CASE(impossible_requests_are_named, pairs) {
  const subset_distances<weighted_euclidean, slanted_band> kernel(comparisons);
  BOOST_CHECK_EXCEPTION((void)kernel.toggled({1}, features{1}), std::invalid_argument,
                        support::mentions("leave none"));
  BOOST_CHECK_EXCEPTION((void)kernel.toggled({1, 3}, features{1, 2}), std::invalid_argument,
                        support::mentions("both"));
  BOOST_CHECK_EXCEPTION((void)kernel.toggled({1}, features{7}), std::invalid_argument,
                        support::mentions("only 7"));
}

BOOST_AUTO_TEST_SUITE_END()

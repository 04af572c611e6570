#include "sayso/features/stages.hpp"

#include <boost/test/unit_test.hpp>

#include "support/random_series.hpp"

BOOST_AUTO_TEST_SUITE(stages_tests)
using namespace sayso;

void check_values(const matrix<float>& actual, const matrix<float>& expected) {
  BOOST_REQUIRE(actual.shape() == expected.shape());
  for (std::size_t i = 0; i < actual.size(); ++i)
    BOOST_CHECK_SMALL(actual.data()[i] - expected.data()[i], 1e-6F);
}

BOOST_AUTO_TEST_CASE(deltas_are_least_squares_slopes_with_replicated_edges) {
  check_values(deltas{}(matrix<float>{{0, 7}, {1, 7}, {4, 7}, {9, 7}, {16, 7}}),
               {{0, 7, 0.9F, 0}, {1, 7, 2.2F, 0}, {4, 7, 4, 0}, {9, 7, 4.2F, 0}, {16, 7, 3.1F, 0}});
  check_values(deltas{.reach = 1}(matrix<float>{{1, 0}, {5, 2}}), {{1, 0, 2, 1}, {5, 2, 2, 1}});
  check_values(deltas{.reach = 4}(matrix<float>{{3, 4}}), {{3, 4, 0, 0}});
}

BOOST_AUTO_TEST_CASE(deltas_equal_the_plain_sum_at_every_width) {
  random_source random(1);
  for (std::size_t width = 1; width <= 20; ++width) {
    const auto x = support::random_series(random, 1 + random.below(30), width);
    const std::size_t last = x.shape(0) - 1;
    auto expected = zero_matrix(x.shape(0), 2 * width);
    for (std::size_t t = 0; t <= last; ++t)
      for (std::size_t i = 0; i < width; ++i) {
        expected(t, i) = x(t, i);
        for (std::size_t k = 1; k <= 3; ++k)
          expected(t, width + i) +=
              static_cast<float>(k) * (x(std::min(t + k, last), i) - x(t < k ? 0 : t - k, i)) / 28;
      }
    check_values(deltas{.reach = 3}(x), expected);
  }
}

BOOST_AUTO_TEST_CASE(normalisation_works_down_each_column_and_survives_a_constant) {
  const matrix<float> features{{1, 0.1F, -10}, {5, 0.1F, 0}};
  check_values(mean_normalisation{}(features), {{-2, 0, -5}, {2, 0, 5}});
  check_values(mean_variance_normalisation{}(features), {{-1, 0, -1}, {1, 0, 1}});
}

BOOST_AUTO_TEST_SUITE_END()

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "sayso/distance.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"

BOOST_AUTO_TEST_SUITE(distance_policies, *boost::unit_test::tolerance(1e-9))

using namespace sayso;
using frame = std::vector<double>;
using support::mentions;

using shipped = std::tuple<squared_euclidean, euclidean, city_block, cosine, weighted_euclidean, mahalanobis>;

static_assert(additive_distance<squared_euclidean> && additive_distance<city_block> &&
              additive_distance<weighted_euclidean>);
static_assert(!additive_distance<euclidean> && !additive_distance<cosine> && !additive_distance<mahalanobis>);
static_assert(learnt_distance<weighted_euclidean> && learnt_distance<mahalanobis> &&
              !learnt_distance<cosine>);

BOOST_AUTO_TEST_CASE_TEMPLATE(contract, Distance, shipped) {
  random_source random(1);
  Distance distance;
  if constexpr (learnt_distance<Distance>) distance = Distance::fit(support::random_series(random, 50, 21));
  const auto frames = support::random_series<double>(random, 2, 21);
  const frame a(frames.begin(), frames.begin() + 21);
  const frame b(frames.begin() + 21, frames.end());
  BOOST_TEST(frame_cost(distance, a, a) == 0);
  BOOST_TEST(frame_cost(distance, a, b) > 0.1);
  BOOST_TEST(frame_cost(distance, a, b) == frame_cost(distance, b, a));
  BOOST_TEST(std::isfinite(frame_cost(distance, a, frame(21))));

  using batch = detail::batch<double>;
  const batch lanes = detail::finished(distance, batch(0.25) + distance.term(batch(0.5), batch(-0.75)));
  BOOST_TEST(lanes.get(batch::size - 1) == detail::finished(distance, 0.25 + distance.term(0.5, -0.75)));
}

// For C = diag(1 ... K) + 1 1', Sherman and Morrison give x' C^-1 x = sum x^2 / k - (sum x / k)^2 / (1 + sum
// 1 / k).
BOOST_AUTO_TEST_CASE(mahalanobis_whitens_a_whole_series_of_wide_frames) {
  constexpr std::size_t width = 37;
  auto covariance = zero_matrix<double>(width, width);
  for (std::size_t i = 0; i < width; ++i)
    for (std::size_t j = 0; j < width; ++j) covariance(i, j) = i == j ? static_cast<double>(i + 2) : 1;
  random_source random(1);
  const auto series = support::random_series<double>(random, 7, width);
  auto whitened = series;
  mahalanobis(covariance).prepare(std::span(whitened.data(), whitened.size()));
  for (std::size_t t = 0; t < series.shape(0); ++t) {
    double squares = 0, sum = 0, inverses = 0, length = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const auto k = static_cast<double>(i + 1);
      squares += series(t, i) * series(t, i) / k;
      sum += series(t, i) / k;
      inverses += 1 / k;
      length += whitened(t, i) * whitened(t, i);
    }
    BOOST_TEST(length == squares - sum * sum / (1 + inverses));
  }
}

BOOST_AUTO_TEST_CASE(values_worked_by_hand) {
  const frame a{3, 4};
  const frame b{0, 8};
  BOOST_TEST(frame_cost(squared_euclidean{}, a, b) == 25.0);
  BOOST_TEST(frame_cost(euclidean{}, a, b) == 5.0);
  BOOST_TEST(frame_cost(city_block{}, a, b) == 7.0);
  BOOST_TEST(frame_cost(cosine{}, a, b) == 1 - 32.0 / 40);
  BOOST_TEST(frame_cost(cosine{}, frame{0, 0}, frame{0, 0}) == 1.0);
  BOOST_TEST(frame_cost(unit_cosine{}, frame{0.6, 0.8}, frame{0.8, 0.6}) == 0.04);
  BOOST_TEST(frame_cost(unit_cosine{}, frame{0.5, 0}, frame{0.5, 0}) == 0.75);  // nothing is scaled
  BOOST_TEST(frame_cost(weighted_euclidean({2, 0.5}), a, b) == 36.0 + 4);
  // The inverse of {{2, 1}, {1, 3}} is {{3, -1}, {-1, 2}} / 5, and a - b is (3, -4).
  BOOST_TEST(frame_cost(mahalanobis({{2, 1}, {1, 3}}), a, b) == (27.0 + 24 + 32) / 5);
  BOOST_TEST(frame_cost(mahalanobis({{2, 1}, {1, 3}}).restricted_to({1}), frame{4}, frame{8}) == 16.0 / 3);
}

BOOST_AUTO_TEST_CASE(weights_are_reciprocal_mean_spreads_with_a_floor) {
  const auto fitted = weighted_euclidean::fit(matrix<double>{{1, -4, 0}, {-3, 4, 0}});
  BOOST_TEST(fitted.weights() == (frame{0.5, 0.25, 500}), boost::test_tools::per_element());
  BOOST_TEST(weighted_euclidean::fit(zero_matrix(3, 2)).weights() == (frame{1, 1}),
             boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(the_covariance_is_shrunk_towards_its_diagonal) {
  const auto fitted = mahalanobis::fit(matrix<double>{{1, 2}, {-3, -2}});
  BOOST_TEST((fitted.covariance() == matrix<double>{{5, 2}, {2, 4}}));
  const auto from_one_row = mahalanobis::fit(matrix<double>{{1, 1, 0}});
  BOOST_TEST(std::isfinite(frame_cost(from_one_row, frame{1, 2, 3}, frame{3, 1, 2})));
}

BOOST_AUTO_TEST_CASE(bad_parameters_are_refused) {
  const double nan = std::nan("");
  BOOST_CHECK_EXCEPTION(weighted_euclidean({1, nan}), std::invalid_argument, mentions("nan"));
  BOOST_CHECK_EXCEPTION(weighted_euclidean({1, -2}), std::invalid_argument, mentions("-2"));
  BOOST_CHECK_EXCEPTION((void)weighted_euclidean({1, 0}).restricted_to({1}), std::invalid_argument,
                        mentions("every weight is 0"));
  BOOST_CHECK_EXCEPTION(mahalanobis(zero_matrix<double>(2, 3)), std::invalid_argument, mentions("square"));
  std::vector<double> three{1, 2, 3};
  BOOST_CHECK_EXCEPTION(mahalanobis({{2, 1}, {1, 3}}).prepare(std::span<double>(three)),
                        std::invalid_argument, mentions("whole frames"));
  BOOST_CHECK_EXCEPTION(mahalanobis({{1, 1}, {1, 1}}), std::invalid_argument, mentions("positive definite"));
  BOOST_CHECK_EXCEPTION(mahalanobis({{1, 0}, {0.5, 1}}), std::invalid_argument, mentions("symmetric"));
  BOOST_CHECK_EXCEPTION(mahalanobis({{1, 0}, {nan, 1}}), std::invalid_argument, mentions("finite"));
  BOOST_CHECK_EXCEPTION(mahalanobis::fit(zero_matrix(0, 3)), std::invalid_argument,
                        mentions("no differences"));
  BOOST_CHECK_EXCEPTION(weighted_euclidean::fit(matrix<double>{{1, nan}}), unusable_input,
                        support::because(reason::not_finite));
}

BOOST_AUTO_TEST_SUITE_END()

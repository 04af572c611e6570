#include "sayso/covariance/whitening.hpp"

#include <boost/test/unit_test.hpp>

#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(whitening)

double whitened_square(const sayso::matrix<float>& a, float x, float y) {
  return std::pow(x * a(0, 0) + y * a(1, 0), 2) + std::pow(x * a(0, 1) + y * a(1, 1), 2);
}

BOOST_AUTO_TEST_CASE(lengths_are_those_under_the_shrunk_covariance, *boost::unit_test::tolerance(1e-5)) {
  // Deviations of 1 and 10 and a correlation of 1, shrunk to 1/2. For standardised (u, v), the squared
  // Mahalanobis length is (u^2 - u v + v^2) / (3/4).
  sayso::nuisance_scatter scatter(2);
  scatter.add({{1, 10}});
  scatter.add({{-1, -10}, {1, 10}});
  const auto a = scatter.whitening(0.5);
  BOOST_TEST(whitened_square(a, 1, 10) == 4.0 / 3);
  BOOST_TEST(whitened_square(a, 1, -10) == 4.0);
  BOOST_TEST(whitened_square(a, 0, 10) == 4.0 / 3);
}

BOOST_AUTO_TEST_CASE(a_feature_that_never_differs_keeps_its_scale, *boost::unit_test::tolerance(1e-5)) {
  sayso::nuisance_scatter scatter(2);
  BOOST_CHECK_EXCEPTION(std::ignore = scatter.whitening(), std::invalid_argument,
                        support::mentions("no differences"));
  scatter.add({{2, 0}});
  BOOST_TEST(whitened_square(scatter.whitening(), 2, 3) == 10.0);
}

BOOST_AUTO_TEST_SUITE_END()

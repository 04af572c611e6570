#include "sayso/covariance/nuisance_directions.hpp"

#include <boost/test/unit_test.hpp>

#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(nuisance_directions)

std::vector<float> shortened(const sayso::matrix<float>& differences, std::size_t most,
                             std::vector<float> x) {
  sayso::nuisance_directions::fit(differences, most).shorten(x);
  return x;
}

BOOST_AUTO_TEST_CASE(each_direction_is_scaled_by_its_size, *boost::unit_test::tolerance(1e-4F)) {
  // Squares sum to 100 along (3, 4, 0) and to 4 along (0, 0, 1), so m is 104 / 4 / 2 = 13.
  const sayso::matrix<float> differences{{6, 8, 0}, {0, 0, 2}, {0, 0, 0}, {0, 0, 0}};
  const float first = std::sqrt(13.0F / 113);
  const auto both = shortened(differences, 2, {3 + 4, 4 - 3, 1});
  BOOST_TEST(both[0] == 3 * first + 4);
  BOOST_TEST(both[1] == 4 * first - 3);
  BOOST_TEST(both[2] == std::sqrt(13.0F / 17));
  // With room for one direction, a few iterations come within a percent of the largest.
  const auto largest = shortened(differences, 1, {3, 4, 1});
  BOOST_TEST(largest[0] == 3 * first, boost::test_tools::tolerance(0.01F));
  BOOST_TEST(largest[2] == 1.0F, boost::test_tools::tolerance(0.01F));
}

BOOST_AUTO_TEST_CASE(directions_that_the_differences_lack_are_left, *boost::unit_test::tolerance(1e-4F)) {
  // The squares sum to 6, and m is 1/2.
  const sayso::matrix<float> alike{{1, 0}, {1, 0}, {1, 0}, {-1, 0}, {1, 0}, {1, 0}};
  BOOST_TEST(shortened(alike, 64, {1, 1}) == std::vector({std::sqrt(1.0F / 13), 1.0F}),
             boost::test_tools::per_element());
  for (const std::size_t rows : {0U, 1U, 6U})
    BOOST_CHECK(shortened(sayso::zero_matrix(rows, 2), 64, {1, 2}) == std::vector({1.0F, 2.0F}));
  BOOST_CHECK_EXCEPTION(shortened(alike, 1, {1, 2, 3}), std::invalid_argument,
                        support::mentions("the vector 3"));
}

BOOST_AUTO_TEST_SUITE_END()

#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "sayso/discriminant.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/wavy_table.hpp"

BOOST_AUTO_TEST_SUITE(discriminants, *boost::unit_test::tolerance(1e-8))
using namespace sayso;
using support::wavy_table;

// Expected: scikit-learn's LinearDiscriminantAnalysis(solver="lsqr").coef_, divided by the number of vectors.
BOOST_AUTO_TEST_CASE(lda_agrees_with_scikit_learn) {
  const std::vector expected{0.1226328464, 0.051589689838, 0.039198517944};
  BOOST_TEST(fit_lda(wavy_table(9, 3, 0, 1), wavy_table(14, 3, 1)).weights == expected,
             boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(a_singular_scatter_agrees_with_scikit_learn) {
  const std::vector expected{-0.12001953908, 0.017589464772, 0.1583938982,
                             0.055202314884, 0.037069284519, -0.03617899966};
  BOOST_TEST(fit_lda(wavy_table(2, 6, 0, 1), wavy_table(3, 6, 1)).weights == expected,
             boost::test_tools::per_element());
}

using shipped = std::tuple<within_class_scatter, unpooled_covariance, pooled_covariance, ridge_covariance,
                           diagonal_covariance, ledoit_wolf_shrinkage, oas_shrinkage>;

BOOST_AUTO_TEST_CASE_TEMPLATE(nda_puts_the_means_at_plus_and_minus_one_on_degenerate_data, Policy, shipped) {
  random_source random(2);
  const auto vectors = [&](std::size_t count) {
    auto values = support::random_series<double>(random, count, 24);
    for (std::size_t row = 0; row < count; ++row) {
      values(row, 0) = 0.1;
      values(row, 1) = values(row, 2);
    }
    return moments_of(values);
  };
  for (const std::size_t takes : {1U, 5U}) {
    for (const std::size_t others : {1U, 10U, 100U}) {
      const moments targets = vectors(takes);
      const moments impostors = vectors(others);
      const auto line = fit_nda(targets, impostors, Policy{});
      BOOST_TEST(line(targets.mean) == 1);
      BOOST_TEST(line(impostors.mean) == -1);
    }
  }
}

BOOST_AUTO_TEST_CASE(misuse_names_the_cause) {
  using support::mentions;
  const auto vectors = wavy_table(4, 3, 0);
  BOOST_CHECK_EXCEPTION(fit_nda(vectors, vectors), std::invalid_argument, mentions("same mean"));
  BOOST_CHECK_EXCEPTION(fit_lda(vectors, wavy_table(4, 2, 0)), std::invalid_argument, mentions("3 numbers"));
  BOOST_CHECK_EXCEPTION(linear_discriminant{}(row_of(vectors, 0)), std::invalid_argument,
                        mentions("3 values"));
}

BOOST_AUTO_TEST_CASE(eigenpairs_and_products_by_hand) {
  const matrix<double> symmetric{{2, 1}, {1, 2}};
  const auto [values, vectors] = detail::symmetric_eigenpairs(symmetric);
  BOOST_TEST(values == std::vector({3.0, 1.0}), boost::test_tools::per_element());
  BOOST_TEST(vectors(0, 0) * vectors(0, 1) == 0.5);
  BOOST_TEST(vectors(1, 0) * vectors(1, 1) == -0.5);
  BOOST_TEST((detail::product(symmetric, matrix<double>{{1, 2, 3}, {0, 1, 0}}) ==
              matrix<double>{{2, 5, 6}, {1, 4, 3}}));
}

BOOST_AUTO_TEST_SUITE_END()

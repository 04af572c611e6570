#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "sayso/fusion.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/wavy_table.hpp"

BOOST_AUTO_TEST_SUITE(fusion_policies, *boost::unit_test::tolerance(1e-6))
using namespace sayso;
using support::wavy_table;

// Expected: scikit-learn's LogisticRegression(C=10) on the standardised scores, with the same class weights.
BOOST_AUTO_TEST_CASE(logistic_agrees_with_scikit_learn) {
  const auto line = logistic_fusion{}.fit(wavy_table(9, 3, 0, 1), wavy_table(14, 3, 1));
  BOOST_TEST(line.weights == std::vector({2.379461062542, 1.09406999438, 1.04006512822}),
             boost::test_tools::per_element());
  BOOST_TEST(line.offset == -2.847740794215);
}

// For N(2, 1) against N(0, 1) the log-likelihood ratio is 2 x - 2, however many trials each class has.
BOOST_AUTO_TEST_CASE(logistic_gives_a_log_likelihood_ratio) {
  random_source random(3);
  auto targets = support::random_series<double>(random, 2000, 1);
  for (double& score : targets.storage()) score += 2;
  const auto line = logistic_fusion{}.fit(targets, support::random_series<double>(random, 20000, 1));
  BOOST_TEST(std::abs(line.weights[0] - 2) < 0.15);
  BOOST_TEST(std::abs(line.offset + 2) < 0.15);
}

BOOST_AUTO_TEST_CASE(lda_has_fishers_direction) {
  const auto line = lda_fusion{}.fit(wavy_table(9, 3, 0, 1), wavy_table(14, 3, 1));
  BOOST_TEST(line.weights[0] / line.weights[1] == 0.1226328464 / 0.051589689838);  // scikit-learn's
}

using trained = std::tuple<lda_fusion, logistic_fusion>;

BOOST_AUTO_TEST_CASE_TEMPLATE(the_units_of_a_part_do_not_matter, Fusion, trained) {
  const auto rescaled = [](matrix<double> scores) {
    for (std::size_t row = 0; row < scores.shape(0); ++row) scores(row, 1) = 1e4 * scores(row, 1) - 1e6;
    return scores;
  };
  const auto targets = wavy_table(9, 2, 0, 1);
  const auto others = wavy_table(14, 2, 1);
  BOOST_TEST(Fusion{}.fit(targets, others)(row_of(targets, 0)) ==
             Fusion{}.fit(rescaled(targets), rescaled(others))(row_of(rescaled(targets), 0)));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(separable_constant_and_repeated_parts_stay_finite, Fusion, trained) {
  static_assert(fusion_policy<Fusion>);
  const matrix<double> targets{{5, 5, 1}, {6, 6, 1}};
  const matrix<double> others{{0, 0, 1}, {1, 1, 1}, {2, 2, 1}};
  const auto line = Fusion{}.fit(targets, others);
  BOOST_TEST(line(row_of(targets, 0)) > 0);
  BOOST_TEST(line(row_of(targets, 1)) < 20);
  BOOST_TEST(line(row_of(others, 2)) < 0);
  BOOST_CHECK_THROW(std::ignore = Fusion{}.fit(targets, zero_matrix<double>(0, 3)), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(fixed_weights_need_no_trials) {
  const auto none = zero_matrix<double>(0, 2);
  const std::vector scores{1.0, 4.0};
  BOOST_TEST(fixed_weights{}.fit(none, none)(scores) == 2.5);
  BOOST_TEST((fixed_weights{{2, 0.25}}.fit(none, none)(scores)) == 3);
  BOOST_CHECK_EXCEPTION(std::ignore = (fixed_weights{{1, 2, 3}}.fit(none, none)), std::invalid_argument,
                        support::mentions("3 weights"));
}

BOOST_AUTO_TEST_SUITE_END()

#include <boost/test/unit_test.hpp>
#include <cstddef>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "sayso/core/stored.hpp"
#include "sayso/covariance.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/wavy_table.hpp"

BOOST_AUTO_TEST_SUITE(covariance_policies, *boost::unit_test::tolerance(1e-10))
using namespace sayso;

void check_matrix(const matrix<double>& actual, const std::vector<double>& expected) {
  BOOST_TEST(std::vector(actual.begin(), actual.end()) == expected, boost::test_tools::per_element());
}

// By hand: R_T = [1 2; 2 4] from 2 vectors, R_I = [2 0; 0 0.5] from 4.
moments two_targets() { return moments_of(matrix<double>{{0, 0}, {2, 4}}); }
moments four_impostors() { return moments_of(matrix<double>{{2, 0}, {-2, 0}, {0, 1}, {0, -1}}); }

BOOST_AUTO_TEST_CASE(each_policy_gives_its_equation) {
  const compensation group{{{1, 0}, {0, 2}}, {{4, 1}, {1, 4}}};
  check_matrix(within_class_scatter{}(two_targets(), four_impostors(), group), {10, 4, 4, 10});
  check_matrix(unpooled_covariance{}(two_targets(), four_impostors(), group), {3, 2, 2, 4.5});
  check_matrix(pooled_covariance{.gamma = 2, .delta = 0.5}(two_targets(), four_impostors(), group),
               {7, 2.5, 2.5, 10.5});
  check_matrix(pooled_covariance{}(two_targets(), four_impostors(), {}), {3, 2, 2, 4.5});
  check_matrix(diagonal_covariance{}(two_targets(), four_impostors(), group), {3, 0, 0, 4.5});
  check_matrix(ridge_covariance{.strength = 2, .pooling = {0, 0}}(two_targets(), four_impostors(), group),
               {10.5, 2, 2, 12});
}

BOOST_AUTO_TEST_CASE(compensation_averages_the_speakers_who_repeat) {
  const std::vector<matrix<double>> speakers{matrix<double>({2, 1}, 0.0), support::wavy_table(1, 1, 0),
                                             support::wavy_table(2, 1, 0)};
  const double half_gap = (speakers[2](0, 0) - speakers[2](1, 0)) / 2;
  BOOST_TEST(compensation_from(speakers).within(0, 0) == half_gap * half_gap / 2);
  const double a = speakers[2](0, 0);
  const double b = speakers[2](1, 0);
  BOOST_TEST(compensation_from(speakers).total(0, 0) ==
             (2 * a * a + b * b) / 5 - (2 * a + b) * (2 * a + b) / 25);
}

// Expected: sklearn.covariance.ledoit_wolf and oas on each class, summed.
BOOST_AUTO_TEST_CASE(shrinkage_agrees_with_scikit_learn) {
  const moments targets = moments_of(support::wavy_table(9, 3, 0, 1));
  const moments impostors = moments_of(support::wavy_table(14, 3, 1));
  BOOST_TEST(ledoit_wolf_shrinkage::amount(targets) == 0.4808082985542321);
  BOOST_TEST(oas_shrinkage::amount(impostors) == 0.41537047204110067);
  check_matrix(ledoit_wolf_shrinkage{}(targets, impostors, {}),
               {2.357941474328, 0.157869106121, -0.9904644054, 0.157869106121, 3.548371583449,
                -0.658852640666, -0.9904644054, -0.658852640666, 6.985508122595});
  check_matrix(oas_shrinkage{}(targets, impostors, {}),
               {3.173979931237, 0.108138063865, -0.472876360148, 0.108138063865, 3.890759356255,
                -0.573310391499, -0.472876360148, -0.573310391499, 5.82708189288});
}

using shipped = std::tuple<within_class_scatter, unpooled_covariance, pooled_covariance, ridge_covariance,
                           diagonal_covariance, ledoit_wolf_shrinkage, oas_shrinkage>;

BOOST_AUTO_TEST_CASE_TEMPLATE(contract_symmetric_and_never_negative, Policy, shipped) {
  static_assert(covariance_policy<Policy> && has_name<Policy>);
  constexpr std::size_t size = 7;
  random_source random(1);
  const auto vectors = [&](std::size_t count) { return support::random_series<double>(random, count, size); };
  const compensation group = compensation_from(std::vector{vectors(3), vectors(2)});
  for (const std::size_t takes : {1U, 2U, 20U}) {
    const matrix<double> within = Policy{}(moments_of(vectors(takes)), moments_of(vectors(takes + 1)), group);
    BOOST_TEST_REQUIRE((within.shape(0) == size && within.shape(1) == size));
    for (int trial = 0; trial < 20; ++trial) {
      const auto direction = vectors(1);
      double variance = 0;
      for (std::size_t i = 0; i < size; ++i) {
        for (std::size_t j = 0; j < size; ++j) {
          BOOST_TEST(within(i, j) == within(j, i));
          variance += direction(0, i) * within(i, j) * direction(0, j);
        }
      }
      BOOST_TEST(variance >= 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(misuse_names_the_cause) {
  using support::mentions;
  BOOST_CHECK_EXCEPTION(moments_of(zero_matrix<double>(0, 3)), std::invalid_argument,
                        mentions("at least one vector"));
  BOOST_CHECK_EXCEPTION(moments_of(matrix<double>({1, 2}, std::numeric_limits<double>::infinity())),
                        std::invalid_argument, mentions("infinity"));
  BOOST_CHECK_EXCEPTION(pooled_covariance{.gamma = -1}(two_targets(), four_impostors(), {}),
                        std::invalid_argument, mentions("-1"));
  BOOST_CHECK_EXCEPTION(pooled_covariance{}(two_targets(), four_impostors(), {zero_matrix<double>(3, 3)}),
                        std::invalid_argument, mentions("3 by 3"));
}

BOOST_AUTO_TEST_SUITE_END()

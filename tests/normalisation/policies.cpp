#include <array>
#include <boost/test/unit_test.hpp>
#include <tuple>

#include "sayso/normalisation.hpp"
#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(policies, *boost::unit_test::tolerance(1e-12))

// Mean 5, deviation sqrt(5); the best two: mean 7, deviation 1.
constexpr std::array<sayso::cohort_score, 4> model_side{{{8, 2}, {6, 2}, {4, 0}, {2, 1}}};
// Mean 0, deviation sqrt(20); the best two: mean 4, deviation 2.
constexpr std::array<sayso::cohort_score, 4> attempt_side{{{6, 1}, {2, 2}, {-2, 0}, {-6, 2}}};

using shipped = std::tuple<sayso::no_norm, sayso::cohort_norm, sayso::z_norm, sayso::t_norm, sayso::s_norm,
                           sayso::adaptive_s_norm, sayso::robust_s_norm>;

BOOST_AUTO_TEST_CASE_TEMPLATE(contract, Norm, shipped) {
  static_assert(sayso::normalisation_policy<Norm>);
  const sayso::cohort_scores used_model = Norm::uses_model_side ? model_side : sayso::cohort_scores();
  const sayso::cohort_scores used_attempt = Norm::uses_attempt_side ? attempt_side : sayso::cohort_scores();
  BOOST_TEST(Norm{}(3, used_model, used_attempt) == Norm{}(3, model_side, attempt_side));
  BOOST_TEST(Norm{}(4, used_model, used_attempt) > Norm{}(3, used_model, used_attempt));
}

BOOST_AUTO_TEST_CASE(values_worked_by_hand) {
  const double root = std::sqrt(5.0);
  BOOST_TEST(sayso::no_norm{}(10, {}, {}) == 10.0);
  BOOST_TEST(sayso::z_norm{}(15, model_side, {}) == 2 * root);
  BOOST_TEST(sayso::t_norm{}(15, {}, attempt_side) == 1.5 * root);
  BOOST_TEST(sayso::s_norm{}(15, model_side, attempt_side) == 1.75 * root);
  BOOST_TEST(sayso::adaptive_s_norm{2}(10, model_side, attempt_side) == 3.0);
  // The centre is the attempt's mean where that is the lower, and otherwise half way between 4 and 7.
  BOOST_TEST(sayso::robust_s_norm{2}(10, model_side, attempt_side) ==
             std::log(1 + std::exp(6 / std::sqrt(2.0))));
  BOOST_TEST(sayso::robust_s_norm{2}(5.5, attempt_side, model_side) == std::log(2.0));
  BOOST_TEST(sayso::robust_s_norm{2}(4004, model_side, attempt_side) == 4000 / std::sqrt(2.0));
  // The two speakers closest to the model are 2 and 0, on whom the attempt scores 2, -6 and -2.
  BOOST_TEST(sayso::cohort_norm{2}(10, model_side, attempt_side) == 12.0);
}

BOOST_AUTO_TEST_CASE(a_cohort_with_no_spread_gives_no_score) {
  constexpr std::array<sayso::cohort_score, 2> equal{{{1, 0}, {1, 1}}};
  BOOST_CHECK_EXCEPTION(sayso::z_norm{}(2, equal, {}), sayso::unusable_input,
                        support::because(sayso::reason::not_finite));
}

BOOST_AUTO_TEST_SUITE_END()

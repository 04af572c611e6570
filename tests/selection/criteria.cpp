#include "sayso/selection/criteria.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <vector>

BOOST_AUTO_TEST_SUITE(criteria)

// In standard scores the first model has impostors at -1 and 1 and a target at 2; the second, at -1, 1 and 0.
const std::vector<double> first_targets{3};
const std::vector<double> first_impostors{0, 2};
const std::vector<double> second_targets{110};
const std::vector<double> second_impostors{100, 120, sayso::unscorable_score};
const std::vector<sayso::model_scores> models{{first_targets, first_impostors, 2},
                                              {second_targets, second_impostors, 115}};

BOOST_AUTO_TEST_CASE(each_model_is_held_to_its_own_threshold) {
  BOOST_TEST(sayso::false_accept_criterion(sayso::threshold_rule::training_takes).cost(models) == 0.4);
  BOOST_TEST(sayso::error_rates_at_own_thresholds(models).false_reject == 0.5);
}

BOOST_AUTO_TEST_CASE(scores_are_pooled_on_one_scale) {
  BOOST_CHECK_CLOSE(sayso::equal_error_criterion().cost(models), 0.4, 1e-9);
  BOOST_CHECK_CLOSE(sayso::detection_cost_criterion().cost(models), 0.5, 1e-9);
  BOOST_CHECK_CLOSE(sayso::smooth_criterion().cost(models), (1 / (1 + std::exp(3.4)) + 0.5) / 2, 1e-9);
}

BOOST_AUTO_TEST_CASE(the_smooth_error_is_finite_on_degenerate_scores) {
  const std::vector<double> equal{5, 5};
  const std::vector<double> none{sayso::unscorable_score};
  BOOST_TEST(sayso::smooth_error(std::vector<sayso::model_scores>{{equal, equal}}) == 0.5);
  BOOST_TEST(sayso::smooth_error(std::vector<sayso::model_scores>{{none, none}}) == 1);
  BOOST_TEST(sayso::smooth_error(std::vector<sayso::model_scores>{{{}, first_impostors, 1}}) == 0.5);
}

BOOST_AUTO_TEST_SUITE_END()

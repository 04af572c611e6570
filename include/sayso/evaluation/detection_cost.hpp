#pragma once

#include <algorithm>

#include "sayso/evaluation/roc.hpp"

namespace sayso {

/// What an application pays for its errors.
struct cost_model {
  double target_prior = 0.01;
  double false_reject_cost = 1;
  double false_accept_cost = 1;
};

/// (C_fr P FR + C_fa (1 - P) FA) / min(C_fr P, C_fa (1 - P)): 1 is the cost of the better fixed answer.
inline double detection_cost(const error_rates& rates, const cost_model& model = {}) {
  require(model.target_prior > 0 && model.target_prior < 1, "the target prior lies between 0 and 1, not ",
          model.target_prior);
  require(model.false_reject_cost > 0 && model.false_accept_cost > 0, "error costs must be positive, not ",
          model.false_reject_cost, " and ", model.false_accept_cost);
  const double reject_all = model.false_reject_cost * model.target_prior;
  const double accept_all = model.false_accept_cost * (1 - model.target_prior);
  return (reject_all * rates.false_reject + accept_all * rates.false_accept) /
         std::min(reject_all, accept_all);
}

/// The cost at the best threshold, chosen with hindsight.
inline double minimum_detection_cost(const trial_scores& scores, const cost_model& model = {}) {
  double least = detection_cost({.false_accept = 0, .false_reject = 1}, model);
  for_each_corner(scores, [&](const operating_point& corner) {
    if (corner.threshold != unscorable_score) least = std::min(least, detection_cost(corner, model));
  });
  return least;
}

/// The cost at a threshold that was chosen beforehand.
inline double actual_detection_cost(const trial_scores& scores, double threshold,
                                    const cost_model& model = {}) {
  return detection_cost(error_rates_at(scores, threshold), model);
}

}  // namespace sayso

// What makes one subset better than another, given the scores of trials on it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/evaluation/detection_cost.hpp"
#include "sayso/evaluation/equal_error_rate.hpp"
#include "sayso/verification/decision_options.hpp"

namespace sayso {

/// One model's trials on one subset. A trial that has no score has `unscorable_score`.
struct model_scores {
  std::span<const double> targets;
  std::span<const double> impostors;
  double threshold = std::numeric_limits<double>::infinity();
};

/// Both error rates, with each model at its own threshold. A rate with no trials is 0.
inline error_rates error_rates_at_own_thresholds(std::span<const model_scores> models) {
  const auto accepted_share = [models](std::span<const double> model_scores::*side, double if_none) {
    std::size_t accepted = 0;
    std::size_t trials = 0;
    for (const model_scores& model : models) {
      trials += (model.*side).size();
      for (const double score : model.*side) accepted += score >= model.threshold ? 1 : 0;
    }
    return trials == 0 ? if_none : detail::share(accepted, trials);
  };
  return {accepted_share(&model_scores::impostors, 0), 1 - accepted_share(&model_scores::targets, 1)};
}

namespace detail {

/// Turns a score into deviations above the mean of a model's impostors.
class standardiser {
 public:
  explicit standardiser(std::span<const double> impostors) {
    const auto mean_of = [impostors](const auto& term) {
      double sum = 0;
      double count = 0;
      for (const double score : impostors)
        if (score != unscorable_score) {
          sum += term(score);
          ++count;
        }
      return sum / std::max(count, 1.0);
    };
    mean_ = mean_of(std::identity{});
    const double variance = mean_of([this](double score) { return (score - mean_) * (score - mean_); });
    if (variance > 0) precision_ = 1 / std::sqrt(variance);
  }

  double operator()(double score) const { return (score - mean_) * precision_; }

 private:
  double mean_ = 0;
  double precision_ = 1;
};

}  // namespace detail

/// Every model's scores on one scale: Z-normalised by its own impostor trials. Raw distances differ too much
/// between phrases and speakers to be pooled.
inline trial_scores pooled_standard_scores(std::span<const model_scores> models) {
  std::vector<double> targets;
  std::vector<double> impostors;
  for (const model_scores& model : models) {
    const detail::standardiser standard(model.impostors);
    for (const double score : model.targets) targets.push_back(standard(score));
    for (const double score : model.impostors) impostors.push_back(standard(score));
  }
  return {std::move(targets), std::move(impostors)};
}

/// The mean over targets of 1 / (1 + e^(1.7 z)), where z is the target's standard score. That is close to the
/// share of Gaussian impostors who would beat it, and it still moves when no trial is in error.
/// A model with no target trial has its threshold stand in for one.
inline double smooth_error(std::span<const model_scores> models) {
  constexpr double gaussian_slope = 1.7;
  double sum = 0;
  double count = 0;
  for (const model_scores& model : models) {
    const detail::standardiser standard(model.impostors);
    const auto targets = model.targets.empty() ? std::span(&model.threshold, 1) : model.targets;
    for (const double score : targets) sum += 1 / (1 + std::exp(gaussian_slope * standard(score)));
    count += static_cast<double>(targets.size());
  }
  return sum / std::max(count, 1.0);
}

/// Lower is better. Ties are always broken by `smooth_error`.
struct selection_criterion {
  std::string name = "smooth";
  std::function<double(std::span<const model_scores>)> cost = smooth_error;
  /// The rule that gives each model a threshold of its own, worked out anew for every subset.
  threshold_rule threshold = threshold_rule::false_accept;

  [[nodiscard]] bool uses_own_thresholds() const { return threshold != threshold_rule::false_accept; }
};

inline selection_criterion smooth_criterion() { return {}; }

inline selection_criterion equal_error_criterion() {
  return {"eer", [](std::span<const model_scores> models) {
            return equal_error_rate(pooled_standard_scores(models));
          }};
}

inline selection_criterion detection_cost_criterion(const cost_model& costs = {}) {
  return {"detection-cost", [costs](std::span<const model_scores> models) {
            return minimum_detection_cost(pooled_standard_scores(models), costs);
          }};
}

/// With `training_takes`, the criterion of Pandit, Kittler and Matas.
inline selection_criterion false_accept_criterion(threshold_rule threshold) {
  require(threshold != threshold_rule::false_accept,
          "a threshold that fixes the false-accept rate leaves nothing to select on");
  return {
      threshold == threshold_rule::training_takes ? "paper" : "leave-one-out",
      [](std::span<const model_scores> models) { return error_rates_at_own_thresholds(models).false_accept; },
      threshold};
}

}  // namespace sayso

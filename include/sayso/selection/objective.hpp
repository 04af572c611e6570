// Joins trials, a matcher and a criterion into the "subset -> cost" that a search minimises.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "sayso/search/objective.hpp"
#include "sayso/selection/criteria.hpp"
#include "sayso/selection/matcher.hpp"
#include "sayso/selection/trials.hpp"

namespace sayso {

namespace detail {

/// The jobs that trials need, with those for each model's threshold, and the way back from their scores.
class trial_layout {
 public:
  trial_layout(std::span<const model_trials> models, threshold_rule threshold) {
    const bool shared_threshold = threshold == threshold_rule::false_accept;
    for (const auto& [takes, targets, impostors] : models) {
      require(shared_threshold || takes.size() >= 2,
              "a threshold from a model's own takes needs at least 2 of them");
      require(impostors.size() >= 2,
              "feature selection needs at least 2 impostor trials for each model, not ", impostors.size());
      counts_.push_back({targets.size(), impostors.size(), shared_threshold ? 0 : takes.size()});
      auto& attempts = jobs_.emplace_back(scoring_job{takes, targets}).attempts;
      attempts.insert(attempts.end(), impostors.begin(), impostors.end());
      if (threshold == threshold_rule::training_takes)
        attempts.insert(attempts.end(), takes.begin(), takes.end());
      if (threshold != threshold_rule::leave_one_out) continue;
      for (const model_trials& each : leave_one_out({takes})) jobs_.push_back({each.takes, each.targets});
    }
  }

  [[nodiscard]] std::span<const scoring_job> jobs() const { return jobs_; }

  [[nodiscard]] std::vector<model_scores> by_model(std::span<const double> scores) const {
    const auto next = [&scores](std::size_t count) {
      require(count <= scores.size(), "the matcher gave too few scores");
      return std::exchange(scores, scores.subspan(count)).first(count);
    };
    std::vector<model_scores> models;
    models.reserve(counts_.size());
    for (const auto& [targets, impostors, own_takes] : counts_) {
      model_scores model{next(targets), next(impostors)};
      for (const double score : next(own_takes))
        if (score != unscorable_score) model.threshold = std::min(model.threshold, score);
      models.push_back(model);
    }
    return models;
  }

 private:
  struct counts {
    std::size_t targets, impostors, own_takes;
  };

  std::vector<scoring_job> jobs_;
  std::vector<counts> counts_;
};

}  // namespace detail

/// A `step_objective`. Each subset gets its own alignments and thresholds.
template <subset_matcher Matcher>
class selection_objective {
 public:
  selection_objective(const Matcher& matcher, const selection_trials& trials,
                      selection_criterion criterion = {}, const execution& context = {})
      : features_(trials.features()),
        criterion_(checked(std::move(criterion), trials)),
        layout_(trials.models, criterion_.threshold),
        bound_(matcher.bind(trials.utterances, layout_.jobs(), context)) {}

  [[nodiscard]] std::size_t features() const { return features_; }

  /// `measure(models)` on the trials' scores for this subset, which last only for that call.
  template <std::invocable<std::span<const model_scores>> Measure>
  auto measured(const feature_subset& subset, const Measure& measure, const execution& context = {}) const {
    require(!subset.empty(), "the empty subset has no cost");
    subset.require_within(features_);
    return measure(layout_.by_model(bound_.scores(subset, context)));
  }

  [[nodiscard]] subset_cost cost_of(std::span<const model_scores> models) const {
    return {criterion_.cost(models), smooth_error(models)};
  }

  subset_cost operator()(const feature_subset& subset, const execution& context = {}) const {
    return measured(
        subset, [this](std::span<const model_scores> models) { return cost_of(models); }, context);
  }

  [[nodiscard]] std::vector<subset_cost> costs_of_step(const feature_subset& base,
                                                       std::span<const std::size_t> features,
                                                       const execution& context) const {
    if constexpr (requires { bound_.scores_of_step(base, features, context); }) {
      const auto scores = bound_.scores_of_step(base, features, context);
      return context.map("criteria", scores.size(),
                         [&](std::size_t index) { return cost_of(layout_.by_model(scores[index])); });
    } else {
      return context.map("candidates", features.size(), [&](std::size_t index) {
        return (*this)(toggled(base, features[index]), context.silent());
      });
    }
  }

 private:
  using bound = decltype(std::declval<const Matcher&>().bind(std::span<const utterance>(),
                                                             std::span<const scoring_job>(), execution{}));

  static selection_criterion checked(selection_criterion criterion, const selection_trials& trials) {
    require(trials.count(&model_trials::impostors) > 0,
            "feature selection needs impostor trials, and there are none");
    require(criterion.uses_own_thresholds() || trials.count(&model_trials::targets) > 0, "the criterion '",
            criterion.name, "' needs target trials, and there are none");
    return criterion;
  }

  std::size_t features_;
  selection_criterion criterion_;
  detail::trial_layout layout_;
  bound bound_;
};

}  // namespace sayso

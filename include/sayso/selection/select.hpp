// Feature selection from end to end: a search chooses the features, and cross-validation how many.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/search/policy.hpp"
#include "sayso/selection/objective.hpp"
#include "sayso/selection/plan.hpp"

namespace sayso {

struct selection_options {
  selection_criterion criterion{};
  search_options search{};
};

/// One size of subset. The held-out figures are means over the folds, each for that fold's own best subset.
struct selection_step {
  feature_subset subset;
  subset_cost searched;  ///< on the trials that chose `subset`, and so too good
  subset_cost held_out{};
  double held_out_equal_error_rate = 0;
  double held_out_false_reject = 0;  ///< at the models' own thresholds, if the criterion uses them
};

struct feature_selection {
  std::vector<selection_step> steps;   ///< smallest first
  std::vector<costed_subset> trace{};  ///< the moves of the search on all the trials
  std::size_t evaluations = 0;         ///< subsets costed, in all the searches

  /// The step with the least held-out cost.
  [[nodiscard]] const selection_step& chosen() const {
    require(!steps.empty(), "the selection has no subset");
    return *std::ranges::min_element(steps, {}, &selection_step::held_out);
  }
};

template <search_policy Search, subset_matcher Matcher>
feature_selection select_subset(const Search& search, const Matcher& matcher, const selection_plan& plan,
                                const selection_options& options = {}, const execution& context = {}) {
  require(!plan.folds.empty(), "the subset's size cannot be chosen without a held-out fold");
  feature_selection result;
  std::size_t searches = 0;
  const auto best_on = [&](const selection_trials& trials) {
    const std::string stage = message("search ", ++searches, " of ", plan.folds.size() + 1);
    execution named = context.silent();
    if (context.on_progress)
      named.on_progress = [&](const progress& now) {
        return context.on_progress({stage, now.done, now.total});
      };
    const selection_objective objective(matcher, trials, options.criterion, context.silent());
    search_result found = search_subsets(search, objective, objective.features(), options.search, named);
    result.evaluations += found.evaluations;
    return found;
  };

  search_result on_all = best_on(plan.all);
  result.trace = std::move(on_all.trace);
  for (const auto& [cost, subset] : on_all.best) result.steps.push_back({subset, cost});
  const auto folds = static_cast<double>(plan.folds.size());
  for (const auto& [searched, held_out] : plan.folds) {
    const search_result found = best_on(searched);
    const selection_objective check(matcher, held_out, options.criterion, context.silent());
    context.for_each("held-out trials", result.steps.size(), [&](std::size_t index) {
      selection_step& step = result.steps[index];
      const auto add_fold = [&](std::span<const model_scores> models) {
        const subset_cost cost = check.cost_of(models);
        step.held_out.value += cost.value / folds;
        step.held_out.tie_break += cost.tie_break / folds;
        step.held_out_equal_error_rate += equal_error_rate(pooled_standard_scores(models)) / folds;
        if (options.criterion.uses_own_thresholds())
          step.held_out_false_reject += error_rates_at_own_thresholds(models).false_reject / folds;
      };
      check.measured(found.of_size(step.subset.size()).subset, add_fold, context.silent());
    });
  }
  return result;
}

}  // namespace sayso

// The result of `sayso select` as a table, a file, JSON and plots.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "plot.hpp"
#include "sayso/io/table_row.hpp"
#include "sayso/selection/select.hpp"
#include "table.hpp"

namespace cli::report {

inline table selection_table(const sayso::feature_selection& selection,
                             const sayso::selection_criterion& criterion) {
  table result{
      "rrrrrll",
      {{"Size", "Searched", "Held out", "EER", criterion.uses_own_thresholds() ? "FR" : "", "", "Features"}}};
  for (const auto& step : selection.steps)
    result.rows.push_back({std::to_string(step.subset.size()), fixed(step.searched.value, 4),
                           fixed(step.held_out.value, 4), percent(step.held_out_equal_error_rate),
                           criterion.uses_own_thresholds() ? percent(step.held_out_false_reject) : "",
                           &step == &selection.chosen() ? "*" : "", to_string(step.subset)});
  return result;
}

/// What `read_chosen_features` reads.
inline std::string selection_file(const sayso::feature_selection& selection) {
  std::string text =
      sayso::io::table_row("size", "features", "searched_cost", "held_out_cost", "held_out_eer", "chosen");
  for (const auto& step : selection.steps)
    text += sayso::io::table_row(step.subset.size(), to_string(step.subset), step.searched.value,
                                 step.held_out.value, step.held_out_equal_error_rate,
                                 &step == &selection.chosen() ? "yes" : "no");
  return text;
}

inline nlohmann::ordered_json as_json(const sayso::feature_selection& selection,
                                      const sayso::selection_criterion& criterion) {
  nlohmann::ordered_json result{{"criterion", criterion.name},
                                {"chosen", selection.chosen().subset.parameters()},
                                {"evaluations", selection.evaluations}};
  for (const auto& step : selection.steps) {
    result["sizes"].push_back({{"features", step.subset.parameters()},
                               {"searched_cost", step.searched.value},
                               {"held_out_cost", step.held_out.value},
                               {"held_out_eer", step.held_out_equal_error_rate}});
    if (criterion.uses_own_thresholds())
      result["sizes"].back()["held_out_false_reject"] = step.held_out_false_reject;
  }
  for (const auto& [cost, subset] : selection.trace)
    result["trace"].push_back({{"features", subset.parameters()}, {"cost", cost.value}});
  return result;
}

inline std::vector<plot> selection_plots(const sayso::feature_selection& selection,
                                         const sayso::selection_criterion& criterion) {
  series searched{"on the searched trials", {}, mark::dashes, 1};
  series held_out{"held out", {}, mark::dotted_line, 0};
  series equal_errors{"held out", {}, mark::dotted_line, 0};
  for (const auto& step : selection.steps) {
    const auto size = static_cast<double>(step.subset.size());
    searched.points.push_back({size, step.searched.value});
    held_out.points.push_back({size, step.held_out.value, to_string(step.subset)});
    equal_errors.points.push_back({size, step.held_out_equal_error_rate, to_string(step.subset)});
  }
  const axis sizes{"Features in the subset", scale::counts};
  const std::vector<rule> chosen{{"chosen", static_cast<double>(selection.chosen().subset.size())}};
  const axis costs{"Cost", scale::linear, 0};
  const axis rates{"EER", scale::percent, 0};
  return {{"Criterion: " + criterion.name, sizes, costs, {searched, held_out}, chosen},
          {"Equal error rate", sizes, rates, {equal_errors}, chosen}};
}

}  // namespace cli::report

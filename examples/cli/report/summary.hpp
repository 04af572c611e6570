// The figures as tables and as JSON.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>

#include "figures.hpp"
#include "table.hpp"

namespace cli::report {

inline std::string range_of(const sayso::confidence_interval& interval) {
  return fixed(100 * interval.low, 2) + " to " + percent(interval.high);
}

inline std::string counts_of(const outcomes& trials) {
  return sayso::message(
      trials.scores.size(),
      trials.unscorable() == 0 ? "" : sayso::message(" (", trials.unscorable(), " unscorable)"));
}

/// One row a figure, and one column for each label that the targets are set against.
inline table summary_table(const system_figures& system) {
  table result{'l' + std::string(system.contests.size(), 'r'), {}};
  const auto add_row = [&](const std::string& name, const auto& cell) {
    std::vector<std::string> row{name};
    for (const contest& each : system.contests) row.push_back(cell(each));
    if (std::ranges::count(row, "") < std::ssize(system.contests)) result.rows.push_back(row);
  };
  add_row("Against", [](const contest& each) { return each.others.label; });
  add_row("Trials", [](const contest& each) { return counts_of(each.others.all); });
  add_row("EER", [](const contest& each) { return percent(each.equal_error_rate); });
  add_row("  95% interval over speakers",
          [](const contest& each) { return each.interval ? range_of(*each.interval) : ""; });
  add_row("  minus the first system's",
          [](const contest& each) { return each.change ? percent(each.change->estimate) : ""; });
  add_row("    paired 95% interval",
          [](const contest& each) { return each.change ? range_of(*each.change) : ""; });
  add_row("  on the convex hull",
          [](const contest& each) { return percent(each.convex_hull_equal_error_rate); });
  add_row("  per speaker, mean",
          [](const contest& each) { return each.per_speaker ? percent(each.per_speaker->mean) : ""; });
  add_row("  per speaker, median",
          [](const contest& each) { return each.per_speaker ? percent(each.per_speaker->median) : ""; });
  add_row("False accepts",
          [](const contest& each) { return each.decided ? percent(each.decided->false_accept) : ""; });
  add_row("False rejections",
          [](const contest& each) { return each.decided ? percent(each.decided->false_reject) : ""; });
  add_row("Detection cost, actual",
          [](const contest& each) { return each.actual_cost ? fixed(*each.actual_cost, 3) : ""; });
  add_row("Detection cost, minimum", [](const contest& each) { return fixed(each.minimum_cost, 3); });
  add_row("Cllr", [](const contest& each) { return fixed(each.cllr, 3); });
  add_row("Cllr, minimum", [](const contest& each) { return fixed(each.minimum_cllr, 3); });
  return result;
}

/// Rates are shares from 0 to 1. A figure that the trials cannot give is left out.
inline nlohmann::ordered_json as_json(const system_figures& system) {
  using json = nlohmann::ordered_json;
  const auto counts = [&](const outcomes& trials) {
    json result{{"trials", trials.scores.size()}, {"unscorable", trials.unscorable()}};
    if (system.has_decisions) result["accepted"] = trials.accepted;
    return result;
  };
  json against;
  for (const contest& each : system.contests) {
    json& entry = against[each.others.label] = counts(each.others.all);
    entry["eer"] = each.equal_error_rate;
    if (each.interval) entry["eer_interval"] = {each.interval->low, each.interval->high};
    if (each.change) {
      entry["eer_change"] = each.change->estimate;
      entry["eer_change_interval"] = {each.change->low, each.change->high};
    }
    entry["convex_hull_eer"] = each.convex_hull_equal_error_rate;
    if (each.per_speaker)
      entry["per_speaker_eer"] = {{"mean", each.per_speaker->mean},
                                  {"median", each.per_speaker->median},
                                  {"speakers", each.per_speaker->speakers}};
    if (each.decided) {
      entry["false_accept"] = each.decided->false_accept;
      entry["false_reject"] = each.decided->false_reject;
      entry["actual_cost"] = *each.actual_cost;
    }
    entry["minimum_cost"] = each.minimum_cost;
    entry["cllr"] = each.cllr;
    entry["minimum_cllr"] = each.minimum_cllr;
  }
  return {{"name", system.name}, {"target", counts(system.targets.all)}, {"against", against}};
}

}  // namespace cli::report

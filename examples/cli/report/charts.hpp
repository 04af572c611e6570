// The report's plots.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "figures.hpp"
#include "plot.hpp"

namespace cli::report {

/// Probit axes that reach down to about one error in the longest list of trials.
inline plot empty_det_plot(const std::string& title, const system_figures& system) {
  std::size_t most_others = 0;
  for (const contest& each : system.contests)
    most_others = std::max(most_others, each.others.all.scores.size());
  const auto rates = [](const std::string& name, std::size_t trials) {
    return axis{name, scale::probit,
                trials > 1'000'000 ? 1e-5
                : trials > 20'000  ? 1e-4
                : trials > 2'000   ? 5e-4
                                   : 1e-3,
                0.8};
  };
  return {.title = title,
          .x = rates("False accepts", most_others),
          .y = rates("False rejections", system.targets.all.scores.size()),
          .data = {{"", {{1e-3, 1e-3}, {0.8, 0.8}}, mark::guide}}};
}

/// The curve, with a dot where the system's own decisions fall.
inline void add_det_curve(plot& chart, const std::string& name, std::size_t colour,
                          const system_figures& system, const contest& against) {
  series curve{name + " (EER " + percent(against.equal_error_rate) + ')', {}, mark::line, colour};
  const auto inside = [](const axis& rates, double rate) {
    return rate >= *rates.low && rate <= *rates.high;
  };
  const auto corners = sayso::det_points({system.targets.all.scores, against.others.all.scores});
  const auto shown = [&](std::size_t corner) {
    return corner < corners.size() && inside(chart.x, corners[corner].false_accept) &&
           inside(chart.y, corners[corner].false_reject);
  };
  for (std::size_t corner = 0; corner < corners.size(); ++corner)
    if (shown(corner - 1) || shown(corner) || shown(corner + 1))
      curve.points.push_back({corners[corner].false_accept, corners[corner].false_reject});
  if (curve.points.empty())  // it passes outside the axes, so it is drawn along them
    for (const auto& corner : corners) curve.points.push_back({corner.false_accept, corner.false_reject});
  chart.data.push_back(curve);
  if (const auto& rates = against.decided)
    chart.data.push_back(
        {"",
         {{rates->false_accept, rates->false_reject,
           name + ": FA " + percent(rates->false_accept) + ", FR " + percent(rates->false_reject)}},
         mark::dots,
         colour});
}

/// A plot for each label, with every system on it.
inline std::vector<plot> det_plots(std::span<const system_figures> systems) {
  std::vector<plot> charts;
  for (std::size_t label = 0; label < systems[0].contests.size(); ++label) {
    charts.push_back(empty_det_plot("Against " + systems[0].contests[label].others.label, systems[0]));
    for (std::size_t index = 0; index < systems.size(); ++index)
      add_det_curve(charts.back(), systems[index].name, index, systems[index],
                    systems[index].contests[label]);
  }
  return charts;
}

/// A histogram for each label, on bins that leave out the farthest thousandth at each end.
inline plot score_plot(const system_figures& system) {
  constexpr int bins = 36;
  std::vector<const label_outcomes*> labels{&system.targets};
  for (const contest& each : system.contests) labels.push_back(&each.others);
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const auto* each : labels)
    if (const auto finite = each->all.scores.accepted(); !finite.empty()) {
      low = std::min(low, finite[finite.size() / 1000]);
      high = std::max(high, finite[finite.size() - 1 - finite.size() / 1000]);
    }
  plot chart{
      .title = "Scores by label", .x = {"Score"}, .y = {"Share of the label's trials", scale::percent, 0}};
  const double width = high > low ? high / (bins - 1) - low / (bins - 1) : 1.0 / bins;
  for (const auto* each : labels) {
    chart.data.push_back({each->label, {}, mark::area});
    const sayso::sorted_scores& scores = each->all.scores;
    for (int bin = 0; bin < bins && low <= high; ++bin) {
      const double from = low + bin * width;
      const double to = low + (bin + 1) * width;
      const double share = static_cast<double>(scores.accepted(from).size() - scores.accepted(to).size()) /
                           static_cast<double>(scores.size());
      for (const double edge : {from, to}) chart.data.back().points.push_back({edge, share});
    }
  }
  if (system.has_decisions)
    chart.x_rules = {{system.one_threshold ? "threshold" : "lowest accepted", system.lowest_accepted}};
  return chart;
}

struct ranked_speaker {
  double equal_error_rate = 0;
  std::size_t number = 0;
};

/// The speakers who have both kinds of trial, highest EER first.
inline std::vector<ranked_speaker> rank_speakers(const system_figures& system, const contest& against) {
  std::vector<ranked_speaker> ranked;
  const auto speakers = system.by_speaker(against.others);
  for (std::size_t number = 0; number < speakers.size(); ++number)
    if (speakers[number].has_both()) ranked.push_back({sayso::equal_error_rate(speakers[number]), number});
  std::ranges::stable_sort(ranked, std::greater{}, &ranked_speaker::equal_error_rate);
  return ranked;
}

inline plot speaker_plot(const system_figures& system, std::span<const ranked_speaker> ranked) {
  constexpr std::size_t most_dots = 300;
  const contest& against = system.contests.front();
  series dots{"one speaker, at their own best threshold", {}, mark::dots};
  for (std::size_t rank = 0; rank < ranked.size(); rank += 1 + ranked.size() / most_dots) {
    const auto [rate, number] = ranked[rank];
    dots.points.push_back(
        {static_cast<double>(rank + 1), rate, system.speakers[number] + ": " + percent(rate)});
  }
  return {.title = "EER by speaker, against " + against.others.label,
          .x = {"Claimed speakers, worst first", scale::counts, 0},
          .y = {"EER", scale::percent, 0},
          .data = {dots},
          .y_rules = {{"all, at one threshold", against.equal_error_rate}}};
}

}  // namespace cli::report

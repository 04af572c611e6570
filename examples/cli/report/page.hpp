// The report: one HTML page with no script and no outside resource.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "charts.hpp"
#include "summary.hpp"

namespace cli::report {

inline constexpr std::string_view page_head = R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1f2933; background: #f3f5f7; max-width: 1100px;
       margin: 0 auto; padding: 24px 16px; overflow-wrap: anywhere }
h1 { font-size: 26px; margin: 0 }
h2 { font-size: 19px; margin: 0 }
h3 { font-size: 14px; margin: 18px 0 4px }
p { color: #616e7c; margin: 2px 0 14px }
section, .card { background: white; border: 1px solid #e1e5ea; border-radius: 8px; padding: 18px 22px }
section { margin: 16px 0 }
.row { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(480px, 100%), 1fr)); gap: 0 24px }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(240px, 1fr)); gap: 16px }
.card strong { display: block; font-size: 32px; line-height: 1.25 }
.card p { margin: 0; font-size: 13px }
svg { width: 100%; height: auto }
.table { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 4px 8px; border-bottom: 1px solid #e9ecf0 }
th { color: #616e7c; font-weight: 600; border-color: #9aa5b1 }
.text { text-align: left; white-space: pre-wrap }
.number { text-align: right; white-space: nowrap }
</style>
)";

inline markup block(std::string_view kind, const markup& content) {
  return element("div", {{"class", kind}}, content);
}

inline markup titled(std::string_view title, const table& content) {
  return element("div", element("h3", title) + as_html(content));
}

inline markup headline_card(const system_figures& system) {
  const contest& main = system.contests.front();
  markup lines = element("b", system.name) + element("strong", percent(main.equal_error_rate)) +
                 element("p", "EER against " + main.others.label +
                                  (main.interval ? ", 95% interval " + range_of(*main.interval) : ""));
  if (main.decided)
    lines += element("p", "As decided: " + percent(main.decided->false_accept) + " false accepts, " +
                              percent(main.decided->false_reject) + " false rejections");
  return block("card", lines);
}

inline table worst_trials(const label_outcomes& trials) {
  table result{"llrr", {{"Model", "Attempt", "Score", "Decision"}}};
  for (const auto& [model, path, score, accepted] : trials.worst)
    result.rows.push_back({model, path,
                           score == sayso::unscorable_score ? "unscorable" : sayso::message(score),
                           !accepted   ? ""
                           : *accepted ? "accept"
                                       : "reject"});
  return result;
}

inline table worst_speakers(const system_figures& system, std::span<const ranked_speaker> ranked) {
  constexpr std::size_t most_rows = 12;
  const auto errors = [&](std::size_t wrong, const outcomes& trials) {
    return sayso::message(system.has_decisions ? sayso::message(wrong) : "?", " of ", trials.scores.size());
  };
  table result{"lrrr", {{"Speaker", "EER", "False rejections", "False accepts"}}};
  for (const auto& [rate, number] : ranked.first(std::min(ranked.size(), most_rows))) {
    const outcomes& targets = system.targets.speakers[number];
    const outcomes& others = system.contests.front().others.speakers[number];
    result.rows.push_back({system.speakers[number], percent(rate),
                           errors(targets.scores.size() - targets.accepted, targets),
                           errors(others.accepted, others)});
  }
  return result;
}

inline markup system_section(const system_figures& system) {
  const auto ranked = rank_speakers(system, system.contests.front());
  markup plots = svg({score_plot(system)});
  markup tables = titled("Figures", summary_table(system));
  if (!ranked.empty()) {
    plots += svg({speaker_plot(system, ranked)});
    tables += titled("Speakers with the highest EER", worst_speakers(system, ranked));
  }
  tables += titled("Lowest scores: target", worst_trials(system.targets));
  for (const contest& each : system.contests)
    tables += titled("Highest scores: " + each.others.label, worst_trials(each.others));
  return element("section", element("h2", system.name) +
                                element("p", "Target trials: " + counts_of(system.targets.all)) +
                                block("row", plots) + block("row", tables));
}

inline std::string page(const std::string& trial_list, std::span<const system_figures> systems) {
  markup cards;
  markup curves;
  markup sections;
  for (const plot& chart : det_plots(systems)) curves += svg({chart}, {.height = 440});
  for (const system_figures& system : systems) {
    cards += headline_card(system);
    sections += system_section(system);
  }
  const markup trade_off = element("h2", "Detection error trade-off") +
                           element("p",
                                   "Lower and further left is better. A curve crosses the grey diagonal at "
                                   "its EER, and a dot marks the system's own decisions.") +
                           block("row", curves);
  const markup head = markup::verbatim(std::string(page_head)) + element("title", "sayso: " + trial_list);
  const markup body = element("h1", "Speaker verification report") + element("p", trial_list) +
                      block("cards", cards) + element("section", trade_off) + sections;
  return "<!DOCTYPE html>\n" +
         element("html", {{"lang", "en"}}, element("head", head) + element("body", body)).source();
}

}  // namespace cli::report

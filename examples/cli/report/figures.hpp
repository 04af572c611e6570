// All that `sayso evaluate` reports of a system, worked out from its tally.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sayso/evaluation.hpp"
#include "tally.hpp"

namespace cli::report {

/// The trials of one label, or one speaker's share of them.
struct outcomes {
  sayso::sorted_scores scores;
  std::size_t accepted = 0;

  [[nodiscard]] std::size_t unscorable() const { return scores.size() - scores.accepted().size(); }
  [[nodiscard]] double accepted_share() const {
    return static_cast<double>(accepted) / static_cast<double>(scores.size());
  }
};

struct label_outcomes {
  std::string label;
  outcomes all;
  std::vector<outcomes> speakers;
  std::vector<named_trial> worst;
};

/// The targets against the trials of one other label.
struct contest {
  label_outcomes others;
  double equal_error_rate = 0;
  double convex_hull_equal_error_rate = 0;
  double minimum_cost = 0;
  double cllr = 0;  ///< of the trials that have a score
  double minimum_cllr = 0;
  std::optional<sayso::error_rates> decided{};
  std::optional<double> actual_cost{};
  std::optional<sayso::per_speaker_summary> per_speaker{};
  std::optional<sayso::confidence_interval> interval{};
  std::optional<sayso::confidence_interval> change{};  ///< this EER minus the first system's
};

struct system_figures {
  std::string name;
  std::vector<std::string> speakers;  ///< empty if there are too many to report on
  label_outcomes targets;
  std::vector<contest> contests;  ///< impostors first
  bool has_decisions = false;
  double lowest_accepted = 0;
  bool one_threshold = false;  ///< every rejected score is below every accepted one

  [[nodiscard]] std::vector<sayso::trial_scores> by_speaker(const label_outcomes& others) const {
    std::vector<sayso::trial_scores> result;
    for (std::size_t speaker = 0; speaker < speakers.size(); ++speaker)
      result.push_back({targets.speakers[speaker].scores, others.speakers[speaker].scores});
    return result;
  }
};

struct figure_options {
  sayso::cost_model costs;
  sayso::bootstrap_options bootstrap;
};

inline label_outcomes outcomes_of(const std::string& label, label_tally counted, std::size_t speakers) {
  label_outcomes result{label, {}, std::vector<outcomes>(speakers), std::move(counted.worst)};
  std::vector<double> scores;
  for (std::size_t speaker = 0; speaker < counted.speakers.size(); ++speaker) {
    auto& [own, accepted] = counted.speakers[speaker];
    scores.insert(scores.end(), own.begin(), own.end());
    result.all.accepted += accepted;
    if (speaker < speakers) result.speakers[speaker] = {std::move(own), accepted};
  }
  result.all.scores = std::move(scores);
  return result;
}

inline double cllr_of_scorable(const sayso::trial_scores& scores) {
  const auto scorable = [](const sayso::sorted_scores& side) -> sayso::sorted_scores {
    const auto finite = side.accepted();
    return finite.size() == side.size() || finite.empty() ? side : std::vector(finite.begin(), finite.end());
  };
  return sayso::cllr({scorable(scores.targets), scorable(scores.impostors)});
}

/// The next of the system's contests.
inline contest contest_with(label_outcomes others, const system_figures& system, const system_figures* first,
                            const figure_options& options) {
  const sayso::trial_scores scores{system.targets.all.scores, others.all.scores};
  contest result{.others = std::move(others),
                 .equal_error_rate = sayso::equal_error_rate(scores),
                 .convex_hull_equal_error_rate = sayso::convex_hull_equal_error_rate(scores),
                 .minimum_cost = sayso::minimum_detection_cost(scores, options.costs),
                 .cllr = cllr_of_scorable(scores),
                 .minimum_cllr = sayso::minimum_cllr(scores)};
  if (system.has_decisions) {
    result.decided = {result.others.all.accepted_share(), 1 - system.targets.all.accepted_share()};
    result.actual_cost = sayso::detection_cost(*result.decided, options.costs);
  }
  const auto speakers = system.by_speaker(result.others);
  if (std::ranges::any_of(speakers, &sayso::trial_scores::has_both))
    result.per_speaker = sayso::per_speaker_equal_error_rate(speakers);
  if (speakers.size() >= 2 && options.bootstrap.replicates > 0) {
    result.interval = sayso::equal_error_rate_interval(speakers, options.bootstrap);
    if (first != nullptr)
      result.change = sayso::equal_error_rate_difference(
          speakers, first->by_speaker(first->contests[system.contests.size()].others), options.bootstrap);
  }
  return result;
}

/// `first`, if not null, is a system on the same trials to compare this one with.
inline system_figures figures_of(std::string name, tally counted, const system_figures* first,
                                 const figure_options& options) {
  auto targets = counted.labels.extract(std::string(target_label));
  sayso::require(!targets.empty(), "no trial is labelled '", target_label, "', so there is no error rate");
  sayso::require(!counted.labels.empty(), "every trial is labelled '", target_label,
                 "': error rates need impostors too");
  system_figures system;
  system.name = std::move(name);
  system.has_decisions = counted.has_decisions;
  system.lowest_accepted = counted.lowest_accepted;
  system.one_threshold = counted.highest_rejected < counted.lowest_accepted;
  if (counted.knows_every_speaker()) {
    system.speakers.resize(counted.speaker_numbers.size());
    for (const auto& [speaker, number] : counted.speaker_numbers) system.speakers[number] = speaker;
  }
  system.targets = outcomes_of(targets.key(), std::move(targets.mapped()), system.speakers.size());
  for (const bool impostors : {true, false})
    for (auto& [label, trials] : counted.labels)
      if ((label == "impostor") == impostors)
        system.contests.push_back(contest_with(outcomes_of(label, std::move(trials), system.speakers.size()),
                                               system, first, options));
  return system;
}

}  // namespace cli::report

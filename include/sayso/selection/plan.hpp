// Which trials the search sees, and which are kept from it to choose the subset's size.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/selection/trials.hpp"
#include "sayso/verification/calibration/held_out.hpp"

namespace sayso {

struct plan_options {
  std::size_t folds = 3;
  std::size_t least_takes = 1;     ///< of a model; a criterion with a threshold of its own needs 2
  std::size_t most_trials = 8000;  ///< in one search; beyond that, models are sampled
  double most_cells = 1e8;  ///< likewise for the sum over trials of frames x frames, which sets the time
  std::uint64_t seed = 0;
};

struct selection_fold {
  selection_trials searched;
  selection_trials held_out;
};

struct selection_plan {
  std::vector<selection_fold> folds;  ///< these choose the size
  selection_trials all;               ///< these choose the features
};

namespace detail {

/// For each fold, the utterances of the other folds' speakers and of its own.
inline auto split_speakers(std::span<const utterance> speech, std::size_t folds, random_source& random) {
  const auto numbers = number_speakers(speech, random);
  require(folds >= 2, "holding speakers out needs at least 2 folds, not ", folds);
  require(numbers.size() / 2 >= folds, "feature selection needs impostors in each of its ", folds,
          " folds, so at least ", 2 * folds, " speakers, and there are ", numbers.size());
  std::vector<std::pair<std::vector<utterance>, std::vector<utterance>>> splits(folds);
  for (std::size_t fold = 0; fold < folds; ++fold)
    for (const utterance& spoken : speech)
      (numbers.at(spoken.speaker) % folds == fold ? splits[fold].second : splits[fold].first)
          .push_back(spoken);
  return splits;
}

/// About how many pairs of frames a trial of this utterance has.
inline double cells_of(const utterance& spoken) {
  const auto frames = static_cast<double>(features_in(spoken).frames());
  return frames * frames;
}

inline selection_trials trials_among(std::vector<utterance> speech, const plan_options& options,
                                     random_source& random) {
  for (utterance& spoken : speech) spoken.text = phrase_of(spoken.text);
  trial_plan planned = trial_planner(speech, false, random).plan(false);
  random.shuffle(planned.models);
  selection_trials trials{std::move(planned.utterances), {}};
  std::size_t count = 0;
  double cells = 0;
  for (const planned_model& each : planned.models) {
    model_trials model{each.takes};
    for (const auto& [attempt, label] : each.attempts)
      (label == trial_label::target ? model.targets : model.impostors).push_back(attempt);
    if (model.takes.size() < options.least_takes || model.targets.empty() || model.impostors.size() < 2)
      continue;
    count += each.attempts.size();
    cells += cells_of(trials.utterances[model.takes.front()]) * static_cast<double>(each.attempts.size());
    trials.models.push_back(std::move(model));
    if (count >= options.most_trials || cells >= options.most_cells) break;
  }
  require(!trials.models.empty(), "too few trials for feature selection: each fold needs a speaker with ",
          options.least_takes + 1, " takes of a text, and impostors with 2 takes of it between them");
  return trials;
}

/// One client against the others' utterances. With no targets given, each take in turn is left out to be one.
inline selection_trials client_trials(const std::vector<utterance>& takes,
                                      const std::vector<utterance>& targets, std::vector<utterance> others,
                                      const plan_options& options, random_source& random) {
  random.shuffle(others);
  const double affordable =
      std::min(static_cast<double>(options.most_trials), options.most_cells / cells_of(takes.front()));
  others.resize(
      std::min(others.size(), std::max<std::size_t>(static_cast<std::size_t>(affordable) / takes.size(), 2)));
  selection_trials trials;
  const auto add = [&trials](const std::vector<utterance>& speech) {
    std::vector<std::size_t> indices;
    for (const utterance& spoken : speech) {
      indices.push_back(trials.utterances.size());
      trials.utterances.push_back(spoken);
    }
    return indices;
  };
  const model_trials whole{add(takes), add(targets), add(others)};
  trials.models = targets.empty() ? leave_one_out(whole) : std::vector{whole};
  return trials;
}

}  // namespace detail

/// One subset for all. No speaker is on both sides of a fold, as client or as impostor.
inline selection_plan speaker_independent_plan(std::span<const utterance> background,
                                               const plan_options& options = {}) {
  random_source random(options.seed);
  selection_plan plan;
  for (auto& [seen, unseen] : detail::split_speakers(background, options.folds, random))
    plan.folds.push_back({detail::trials_among(std::move(seen), options, random),
                          detail::trials_among(std::move(unseen), options, random)});
  plan.all = detail::trials_among({background.begin(), background.end()}, options, random);
  return plan;
}

/// One client's subset, from their takes of one text and the background speakers who say it. Each fold keeps
/// some impostors and one take from the search.
inline selection_plan speaker_dependent_plan(const std::vector<utterance>& takes,
                                             std::span<const utterance> background,
                                             const plan_options& options = {}) {
  require(takes.size() >= options.least_takes + 2, "a client's own subset needs at least ",
          options.least_takes + 2, " takes, not ", takes.size());
  const std::string phrase = phrase_of(takes.front().text);
  std::vector<utterance> others;
  for (const utterance& spoken : background)
    if (spoken.speaker != takes.front().speaker && phrase_of(spoken.text) == phrase) others.push_back(spoken);
  random_source random(options.seed);
  selection_plan plan;
  for (auto& [seen, unseen] : detail::split_speakers(others, options.folds, random)) {
    const std::size_t kept_back = takes.size() - 1 - plan.folds.size() % takes.size();
    std::vector<utterance> searched = takes;
    searched.erase(searched.begin() + static_cast<std::ptrdiff_t>(kept_back));
    plan.folds.push_back(
        {detail::client_trials(searched, {}, std::move(seen), options, random),
         detail::client_trials(searched, {takes[kept_back]}, std::move(unseen), options, random)});
  }
  plan.all = detail::client_trials(takes, {}, std::move(others), options, random);
  return plan;
}

}  // namespace sayso

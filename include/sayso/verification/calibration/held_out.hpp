// Scores of background speakers under a scorer that was trained without them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/core/random.hpp"
#include "sayso/verification/calibration/trial_plan.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

struct held_out_options {
  std::size_t folds = 3;  ///< each fold's speakers are scored by a scorer trained on all the others
  std::uint64_t seed = 0;
  /// For a background with one session a speaker: targets are also tried as if from another day and device.
  std::optional<augmentation_options> altered_targets{};
  /// Drops the furthest third of each model's impostors, who stand for those of the other gender.
  bool alike_impostors = false;
};

struct held_out_trial {
  trial_label label = trial_label::target;
  double takes = 1;              ///< the model's takes of the attempt's words
  std::size_t speaker_pair = 0;  ///< the same for trials with the same claimant and talker
  std::vector<evidence> scores;  ///< one for each part of a fused scorer, otherwise one
};

/// A scorer that scores its parts one by one, so that their fusion can be fitted.
template <class S>
concept has_parts = requires(const S& world, const typename S::speaker_model& model,
                             const typename S::prepared& attempt, workspace& scratch) {
  { world.score_parts(model, attempt, scratch).front() } -> std::convertible_to<evidence>;
  { world.join(std::span<const evidence>()) } -> std::same_as<evidence>;
};

/// What the scorer would have made of a held-out trial.
template <scorer S>
evidence evidence_of(const S& world, const held_out_trial& trial) {
  if constexpr (has_parts<S>)
    return world.join(trial.scores);
  else
    return trial.scores.front();
}

namespace detail {

inline constexpr std::string_view too_few_trials =
    "the background is too small: it needs more speakers who say the same words, each of them at least twice";

/// No background has it, since phrases are in lower case.
inline constexpr std::string_view unseen_phrase = "UNSEEN";

using speaker_numbers = enrolled_words::counts;

/// Numbers the speakers in a seeded random order.
inline speaker_numbers number_speakers(std::span<const utterance> background, random_source& random) {
  speaker_numbers numbers;
  for (const auto& spoken : background) numbers[spoken.speaker];
  std::vector<std::size_t*> order;
  for (auto& [name, number] : numbers) order.push_back(&number);
  random.shuffle(order);
  for (std::size_t i = 0; i < order.size(); ++i) *order[i] = i;
  return numbers;
}

template <scorer S>
std::vector<evidence> scores_of(const S& world, const typename S::speaker_model& model,
                                const typename S::prepared& attempt, workspace& scratch) {
  std::vector<evidence> scores;
  if constexpr (has_parts<S>)
    for (const evidence& part : world.score_parts(model, attempt, scratch)) scores.push_back(part);
  else
    scores.push_back(score_with(world, model, attempt, scratch));
  for (const auto& each : scores) require_finite(each);
  return scores;
}

inline void drop_distant_impostors(std::vector<held_out_trial>& trials) {
  std::vector<double> distances;
  std::size_t impostors = 0;
  for (const auto& trial : trials) {
    const bool is_impostor = trial.label == trial_label::impostor;
    distances.push_back(is_impostor ? -trial.scores.front().speaker
                                    : -std::numeric_limits<double>::infinity());
    impostors += is_impostor ? 1 : 0;
  }
  const positions order = rising_order(distances);
  std::vector<held_out_trial> kept;
  for (std::size_t i = 0; i < trials.size() - impostors / 3; ++i) kept.push_back(std::move(trials[order[i]]));
  trials = std::move(kept);
}

/// The plan's trials that can be scored. With `hide_texts` the scorer meets every phrase as a new one.
template <scorer S>
std::vector<held_out_trial> run_plan(const S& world, const trial_plan& plan, const speaker_numbers& numbers,
                                     bool hide_texts, bool alike_impostors, const execution& context) {
  const auto prepared = context.map("held-out speech", plan.utterances.size(), [&](std::size_t i) {
    utterance spoken = plan.utterances[i];
    if (hide_texts) spoken.text = unseen_phrase;
    return if_usable([&] { return world.prepare(spoken); });
  });
  const auto number_of = [&](std::size_t index) { return numbers.at(plan.utterances[index].speaker); };
  auto scored = context.map("held-out trials", plan.models.size(), [&](std::size_t i) {
    const planned_model& planned = plan.models[i];
    std::vector<held_out_trial> results;
    std::vector<typename S::prepared> takes;
    for (const std::size_t take : planned.takes) {
      if (!prepared[take]) return results;
      takes.push_back(*prepared[take]);
    }
    const auto model = if_usable([&] { return world.enrol(takes); });
    workspace scratch;
    for (const auto& trial : planned.attempts) {
      const std::size_t attempt = trial.first;
      if (!model || !prepared[attempt]) continue;
      if (auto scores = if_usable([&] { return scores_of(world, *model, *prepared[attempt], scratch); }))
        results.push_back(
            {trial.second, takes_behind<S>(planned.words, takes.size(), plan.utterances[attempt].text),
             number_of(planned.takes.front()) * numbers.size() + number_of(attempt), std::move(*scores)});
    }
    if (alike_impostors) drop_distant_impostors(results);
    return results;
  });
  std::vector<held_out_trial> trials;
  for (auto& results : scored) std::ranges::move(results, std::back_inserter(trials));
  return trials;
}

/// What a scorer's evidence holds, seen on one utterance scored against itself.
template <scorer S>
std::vector<evidence> probe(const S& world, std::span<const utterance> speech, bool hide_text) {
  constexpr std::size_t most_tries = 10;
  for (utterance spoken : speech.first(std::min(speech.size(), most_tries))) {
    if (hide_text) spoken.text = unseen_phrase;
    const auto scores = if_usable([&] {
      const auto take = world.prepare(spoken);
      workspace scratch;
      return scores_of(world, world.enrol(std::span(&take, 1)), take, scratch);
    });
    if (scores) return *scores;
  }
  return {};
}

}  // namespace detail

/// Splits the background by speaker, and scores each fold with `train(the other folds)`.
template <std::invocable<std::span<const utterance>> Train>
  requires scorer<std::invoke_result_t<Train, std::span<const utterance>>>
std::vector<held_out_trial> held_out_trials(std::span<const utterance> background, const Train& train,
                                            const held_out_options& options = {},
                                            const execution& context = {}) {
  using S = std::invoke_result_t<Train, std::span<const utterance>>;
  random_source random(options.seed);
  const auto numbers = detail::number_speakers(background, random);
  require(options.folds >= 2, "holding speakers out needs at least 2 folds, not ", options.folds);
  require(numbers.size() >= 2 * options.folds, "the background is too small: ", options.folds,
          " held-out folds need at least ", 2 * options.folds, " speakers, and it has ", numbers.size());

  std::vector<held_out_trial> trials;
  for (std::size_t fold = 0; fold < options.folds; ++fold) {
    std::vector<utterance> seen;
    std::vector<utterance> unseen;
    for (const auto& spoken : background)
      (numbers.at(spoken.speaker) % options.folds == fold ? unseen : seen).push_back(spoken);
    const S world = train(seen);
    const auto any_part = [&](bool hide_text, auto holds) {
      return std::ranges::any_of(detail::probe(world, unseen, hide_text), holds);
    };
    const bool checks_phrase = any_part(false, [](const evidence& part) { return part.phrase.has_value(); });
    const auto run = [&](std::span<const utterance> speech, bool hide_texts) {
      auto plan = detail::trial_planner(speech, prompted<S> && !hide_texts, random).plan(checks_phrase);
      if (options.altered_targets) detail::add_altered_targets(plan, *options.altered_targets, random);
      return detail::run_plan(world, plan, numbers, hide_texts, options.alike_impostors, context);
    };

    // A scorer that does better on the background's phrases needs a second calibration for all others. Hiding
    // the texts is not enough for that, since it has also learnt their sounds.
    const auto unfamiliar = [](const evidence& part) { return !part.familiar; };
    for (auto& trial : run(unseen, false))
      if (std::ranges::none_of(trial.scores, unfamiliar)) trials.push_back(std::move(trial));
    if (any_part(true, unfamiliar))
      std::ranges::move(run(detail::made_unfamiliar(unseen, options.seed + fold), true),
                        std::back_inserter(trials));
  }
  return trials;
}

/// A trained scorer, and trials of held-out speakers that show how it behaves.
template <class S>  // not `scorer`: a scorer names this type before it is complete
struct tried {
  S scorer;
  std::vector<held_out_trial> trials;
};

/// A scorer that holds speakers out for its own training shares those trials through `S::train_and_try`.
template <scorer S>
tried<S> train_and_try(std::span<const utterance> background, const typename S::options& options,
                       const held_out_options& held_out = {}, const execution& context = {}) {
  if constexpr (requires { S::train_and_try(background, options, held_out, context); }) {
    return S::train_and_try(background, options, held_out, context);
  } else {
    const auto train = [&](std::span<const utterance> seen) { return S::train(seen, options, context); };
    auto trials = held_out_trials(background, train, held_out, context);
    return {train(background), std::move(trials)};
  }
}

}  // namespace sayso

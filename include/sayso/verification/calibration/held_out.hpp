// Scores of background speakers under a scorer that was trained without them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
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

  [[nodiscard]] bool familiar() const {
    bool all = true;
    for (const evidence& part : scores) all = all && part.familiar;
    return all;
  }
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

/// Numbers the speakers in a seeded random order.
[[gnu::cold]] inline counts_by_key number_speakers(std::span<const utterance> background,
                                                   random_source& random) {
  counts_by_key numbers;
  for (const auto& spoken : background) numbers[spoken.speaker];
  positions order = first_positions(numbers.size());
  random.shuffle(order);
  positions rank(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;
  for (std::size_t next = 0; auto& [name, number] : numbers) number = rank[next++];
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

/// The positions of one model's trials, less the furthest third of its impostors.
inline positions without_distant_impostors(const std::vector<held_out_trial>& trials) {
  std::vector<double> distances(trials.size(), -std::numeric_limits<double>::infinity());
  std::size_t impostors = 0;
  for (std::size_t i = 0; i < trials.size(); ++i)
    if (trials[i].label == trial_label::impostor) {
      distances[i] = -trials[i].scores.front().speaker;
      ++impostors;
    }
  positions order = rising_order(distances);
  order.resize(trials.size() - impostors / 3);
  return order;
}

/// Adds the plan's trials that can be scored. With `hide_texts` the scorer meets every phrase as a new one;
/// without, only the trials of phrases that it knows are added.
template <scorer S>
[[gnu::cold]] void run_plan(const S& world, const trial_plan& plan, const counts_by_key& numbers,
                            bool hide_texts, bool alike_impostors, const execution& context,
                            std::vector<held_out_trial>& trials) {
  const auto prepared = context.map("held-out speech", plan.utterances.size(), [&](std::size_t i) {
    utterance spoken = plan.utterances[i];
    if (hide_texts) spoken.text = unseen_phrase;
    return if_usable([&] { return world.prepare(spoken); });
  });
  const auto number_of = [&](std::size_t index) { return numbers.at(plan.utterances[index].speaker); };

  std::vector<std::vector<held_out_trial>> by_model(plan.models.size());
  const auto try_model = [&](const planned_model& planned, std::vector<held_out_trial>& results) {
    std::vector<typename S::prepared> takes;
    for (const std::size_t take : planned.takes) {
      if (!prepared[take]) return;
      takes.push_back(*prepared[take]);
    }
    const auto model = world.enrol(span_of(takes));
    const enrolled_words words = plan.words_of(planned.takes);
    workspace scratch;
    for (const auto& trial : planned.attempts)
      if (const std::size_t attempt = trial.first; prepared[attempt])
        succeeds([&] {
          results.push_back({trial.second,
                             takes_behind<S>(words, takes.size(), plan.utterances[attempt].text),
                             number_of(planned.takes.front()) * numbers.size() + number_of(attempt),
                             scores_of(world, model, *prepared[attempt], scratch)});
        });
  };
  context.for_each("held-out trials", by_model.size(),
                   [&](std::size_t i) { succeeds([&] { try_model(plan.models[i], by_model[i]); }); });

  for (auto& results : by_model)
    for (const std::size_t i :
         alike_impostors ? without_distant_impostors(results) : first_positions(results.size()))
      if (hide_texts || results[i].familiar()) trials.push_back(std::move(results[i]));
}

/// What a scorer's evidence holds, seen on one utterance scored against itself.
template <scorer S>
[[gnu::cold]] held_out_trial probe(const S& world, std::span<const utterance> speech, bool hide_text) {
  constexpr std::size_t most_tries = 10;
  held_out_trial trial;
  for (std::size_t i = 0; i < std::min(speech.size(), most_tries) && trial.scores.empty(); ++i)
    succeeds([&] {
      utterance spoken = speech[i];
      if (hide_text) spoken.text = unseen_phrase;
      const auto take = world.prepare(spoken);
      workspace scratch;
      trial.scores = scores_of(world, world.enrol(std::span(&take, 1)), take, scratch);
    });
  return trial;
}

}  // namespace detail

/// Splits the background by speaker, and scores each fold with `train(the other folds)`.
template <std::invocable<std::span<const utterance>> Train>
  requires scorer<std::invoke_result_t<Train, std::span<const utterance>>>
[[gnu::cold]] std::vector<held_out_trial> held_out_trials(std::span<const utterance> background,
                                                          const Train& train,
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
    bool checks_phrase = false;
    for (const auto seen_once = detail::probe(world, unseen, false); const evidence& part : seen_once.scores)
      checks_phrase = checks_phrase || part.phrase;

    // A scorer that does better on the background's phrases needs a second calibration for all others. Hiding
    // the texts is not enough for that, since it has also learnt their sounds.
    for (const bool hide_texts : {false, true}) {
      if (hide_texts && detail::probe(world, unseen, true).familiar()) break;
      if (hide_texts) detail::make_unfamiliar(unseen, options.seed + fold);
      auto plan = detail::trial_planner(unseen, prompted<S> && !hide_texts, random).plan(checks_phrase);
      if (options.altered_targets) detail::add_altered_targets(plan, *options.altered_targets, random);
      detail::run_plan(world, plan, numbers, hide_texts, options.alike_impostors, context, trials);
    }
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
    const auto train = [&](std::span<const utterance> seen) {
      return detail::train_part<S>(seen, options, context);
    };
    auto trials = held_out_trials(background, train, held_out, context);
    return {train(background), std::move(trials)};
  }
}

}  // namespace sayso

// The general path: feature selection for any scorer that takes features.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "sayso/evaluation/sorted_scores.hpp"
#include "sayso/selection/matcher.hpp"
#include "sayso/selection/trials.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

/// The utterance with only these of its features.
inline utterance select_features(const utterance& spoken, const feature_subset& subset) {
  return {recording(recording::content(select_features(features_in(spoken), subset))), spoken.text,
          spoken.speaker, spoken.session};
}

/// For each subset, trains the scorer on those columns of `background`, enrols and scores. The background
/// holds features, of other speakers than the trials have.
template <scorer S>
struct scorer_matcher {
  std::vector<utterance> background;
  typename S::options options{};

  struct bound;

  [[nodiscard]] bound bind(std::span<const utterance> utterances, std::span<const scoring_job> jobs,
                           const execution& /*context*/) const {
    return {*this, {utterances.begin(), utterances.end()}, {jobs.begin(), jobs.end()}};
  }
};

template <scorer S>
struct scorer_matcher<S>::bound {
  scorer_matcher settings;
  std::vector<utterance> utterances;
  std::vector<scoring_job> jobs;

  [[nodiscard]] job_scores scores(const feature_subset& subset, const execution& context) const {
    const auto narrowed = [&](const utterance& whole) {
      utterance spoken = select_features(whole, subset);
      spoken.text = phrase_of(spoken.text);
      return spoken;
    };
    std::vector<utterance> others = settings.background;
    std::ranges::transform(others, others.begin(), narrowed);
    const S world = S::train(others, settings.options, context);
    const auto prepared = context.map("preparing", utterances.size(), [&](std::size_t index) {
      return if_usable([&] { return world.prepare(narrowed(utterances[index])); });
    });
    return detail::joined(context.map("scoring", jobs.size(), [&](std::size_t index) {
      std::vector<typename S::prepared> takes;
      for (const std::size_t take : jobs[index].takes)
        if (prepared[take]) takes.push_back(*prepared[take]);
      const auto model = takes.empty() ? std::nullopt : if_usable([&] { return world.enrol(takes); });
      workspace scratch;
      job_scores result;
      for (const std::size_t attempt : jobs[index].attempts) {
        const auto score = [&] {
          const evidence found = score_with(world, *model, *prepared[attempt], scratch);
          require_finite(found);
          return found.speaker;
        };
        result.push_back(model && prepared[attempt] ? if_usable(score).value_or(unscorable_score)
                                                    : unscorable_score);
      }
      return result;
    }));
  }
};

}  // namespace sayso

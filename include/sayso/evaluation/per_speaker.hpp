// Figures over trials that are grouped by the claimed speaker: one `trial_scores` for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sayso/evaluation/equal_error_rate.hpp"

namespace sayso {

/// Every speaker's trials together, as one threshold for all would see them.
inline trial_scores pooled(std::span<const trial_scores> speakers) {
  const auto join = [speakers](sorted_scores trial_scores::*side) {
    std::size_t count = 0;
    for (const auto& speaker : speakers) count += (speaker.*side).size();
    std::vector<double> scores;
    scores.reserve(count);
    for (const auto& speaker : speakers)
      scores.insert(scores.end(), (speaker.*side).begin(), (speaker.*side).end());
    return sorted_scores(std::move(scores));
  };
  return {join(&trial_scores::targets), join(&trial_scores::impostors)};
}

struct per_speaker_summary {
  double mean = 0;
  double median = 0;
  std::size_t speakers = 0;  ///< those with both kinds of trial; the others are left out
};

/// Each speaker's own EER, as if each had a threshold chosen with hindsight.
inline per_speaker_summary per_speaker_equal_error_rate(std::span<const trial_scores> speakers) {
  std::vector<double> rates;
  for (const auto& speaker : speakers)
    if (speaker.has_both()) rates.push_back(equal_error_rate(speaker));
  require(!rates.empty(), "no speaker has both target and impostor trials");
  std::ranges::sort(rates);
  const std::size_t count = rates.size();
  return {.mean = std::accumulate(rates.begin(), rates.end(), 0.0) / static_cast<double>(count),
          .median = (rates[(count - 1) / 2] + rates[count / 2]) / 2,
          .speakers = count};
}

}  // namespace sayso

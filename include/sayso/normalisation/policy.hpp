// What a score normalisation policy is given, and must do.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "sayso/core/errors.hpp"

namespace sayso {

/// One raw score that involves a background speaker.
struct cohort_score {
  double score = 0;
  std::uint32_t speaker = 0;  ///< the same number on both sides

  static void fields(auto& self, auto&& visit) {
    visit("score", self.score);
    visit("speaker", self.speaker);
  }
};

/// Highest score first. Never has a score of the claimant's own recordings.
using cohort_scores = std::span<const cohort_score>;

/// | Expression                           | Result | Meaning |
/// |--------------------------------------|--------|----------------------------------------------------------|
/// | `N::uses_model_side`                 | bool   | needs the claimed model's scores on background takes |
/// | `N::uses_attempt_side`               | bool   | needs the attempt's scores on background models | |
/// `norm(raw, model_side, attempt_side)`| double | the normalised score, which rises with `raw`             |
///
/// A side that the policy uses has at least two scores; the other is empty.
template <class N>
concept normalisation_policy =
    std::semiregular<N> && requires(const N& norm, double raw, cohort_scores side) {
      { std::bool_constant<N::uses_model_side>{} };
      { std::bool_constant<N::uses_attempt_side>{} };
      { norm(raw, side, side) } -> std::convertible_to<double>;
    };

struct cohort_spread {
  double mean = 0;
  double deviation = 1;
};

/// Over the `best` highest scores of a side.
[[gnu::noinline]] inline cohort_spread spread_of(cohort_scores side, std::size_t best = std::dynamic_extent) {
  side = side.first(std::min(best, side.size()));
  require(side.size() >= 2, "standardising needs at least 2 cohort scores, not ", side.size());
  const auto count = static_cast<double>(side.size());
  double mean = 0;
  double variance = 0;
  for (const auto& each : side) mean += each.score;
  mean /= count;
  for (const auto& each : side) variance += (each.score - mean) * (each.score - mean);
  if (!(variance > 0))
    throw unusable_input(reason::not_finite, "every cohort score is ", mean, ", so they give no scale");
  return {mean, std::sqrt(variance / count)};
}

/// (raw - mean) / deviation, over the `best` highest scores of a side.
inline double standardised(double raw, cohort_scores side, std::size_t best = std::dynamic_extent) {
  const auto [mean, deviation] = spread_of(side, best);
  return (raw - mean) / deviation;
}

}  // namespace sayso

// What feature selection asks of a verifier: the scores of fixed trials on any subset.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/core/feature_subset.hpp"
#include "sayso/core/utterance.hpp"

namespace sayso {

/// Enrol these takes, and score these attempts. Both are indices of utterances.
struct scoring_job {
  std::vector<std::size_t> takes;
  std::vector<std::size_t> attempts;
};

/// A score for each attempt of each job, in order; `unscorable_score` where there is none.
using job_scores = std::vector<double>;

// clang-format off
/// | Expression                                    | Result                      | Meaning                              |
/// |-----------------------------------------------|-----------------------------|--------------------------------------|
/// | `m.bind(utterances, jobs, context)`    | any `b`                     | does the work that no subset changes |
/// | `b.scores(subset, context)`                   | `job_scores`         | on those features only               |
/// | `b.scores_of_step(base, features, context)`   | `vector<job_scores>` | optional: see `step_objective`       |
// clang-format on
template <class M>
concept subset_matcher =
    requires(const M& matcher, std::span<const utterance> utterances, std::span<const scoring_job> jobs,
             const feature_subset& subset, const execution& context) {
      { matcher.bind(utterances, jobs, context).scores(subset, context) } -> std::same_as<job_scores>;
    };

namespace detail {

inline job_scores joined(std::span<const job_scores> parts) {
  job_scores all;
  for (const auto& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

}  // namespace detail
}  // namespace sayso

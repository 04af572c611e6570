#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "sayso/selection/dtw_matcher.hpp"

namespace sayso {

/// The cheaper way that Pandit, Kittler and Matas argue against: each pair is aligned once, on all features.
/// A subset's distance is the mean of its frame costs over the cells of that path.
template <class Scorer>
struct fixed_alignment_matcher {
  static_assert(additive_distance<typename Scorer::aligner::distance_type>,
                "a fixed alignment needs a distance that is a sum over features");

  Scorer world;

  struct bound {
    detail::template_rows<Scorer> pairs;
    std::size_t features = 0;
    std::vector<double> feature_costs;  ///< pairs x features

    [[nodiscard]] job_scores scores(const feature_subset& subset, const execution& /*context*/) const {
      std::vector<double> costs(feature_costs.size() / features);
      for (std::size_t pair = 0; pair < costs.size(); ++pair)
        for (const std::size_t feature : subset) costs[pair] += feature_costs[pair * features + feature];
      return pairs.scores_from(costs);
    }
  };

  [[nodiscard]] bound bind(std::span<const utterance> utterances, std::span<const scoring_job> jobs,
                           const execution& context) const {
    detail::template_rows<Scorer> pairs(world, utterances, jobs, context);
    auto costs = detail::joined(context.map("aligning", pairs.rows().size(), [&](std::size_t index) {
      const auto& row = pairs.rows()[index];
      std::vector<double> row_costs;
      for (const frames_view<float> attempt : row.attempts)
        append_costs(row.all_features, row.reference, attempt, row_costs);
      return row_costs;
    }));
    return {std::move(pairs), features_in(utterances.front()).features(), std::move(costs)};
  }

 private:
  static void append_costs(const typename Scorer::aligner& aligner, frames_view<float> reference,
                           frames_view<float> attempt, std::vector<double>& costs) {
    const auto path = aligner.align(reference, attempt).path;
    const auto& distance = aligner.frame_distance();
    const auto prepared = [&](frames_view<float> series) {
      matrix<float> copy = to_matrix(series);
      if constexpr (prepares_frames<typename Scorer::aligner::distance_type>)
        for (std::size_t frame = 0; frame < series.frames(); ++frame) distance.prepare(row_of(copy, frame));
      return copy;
    };
    const matrix<float> a = prepared(reference);
    const matrix<float> b = prepared(attempt);
    for (std::size_t feature = 0; feature < reference.features(); ++feature) {
      double sum = 0;
      for (const frame_pair& cell : path)
        sum += 0.0F + distance.term(row_of(a, cell.a)[feature], row_of(b, cell.b)[feature]);
      costs.push_back(path.empty() ? std::numeric_limits<double>::infinity()
                                   : sum / static_cast<double>(path.size()));
    }
  }
};

template <class Scorer>
fixed_alignment_matcher(Scorer) -> fixed_alignment_matcher<Scorer>;

}  // namespace sayso

// Feature selection for the DTW verifier. Templates and weights are made once, from all the features.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "sayso/dtw/subset_distances.hpp"
#include "sayso/evaluation/sorted_scores.hpp"
#include "sayso/selection/matcher.hpp"
#include "sayso/selection/trials.hpp"
#include "sayso/verification/scorers/dtw_scorer.hpp"

namespace sayso {

namespace detail {

/// The jobs' enrolled templates, each with the attempts to be warped onto it: a "row" of pairs.
template <class Scorer>
class template_rows {
 public:
  using aligner = typename Scorer::aligner;

  struct row {
    aligner all_features;
    matrix<float> reference;
    std::vector<frames_view<float>> attempts;
    std::size_t first_score = 0;
    double share = 1;  ///< of the score, where a model keeps several templates
  };

  template_rows(const Scorer& world, std::span<const utterance> utterances, std::span<const scoring_job> jobs,
                const execution& context)
      : utterances_(utterances.begin(), utterances.end()) {
    auto models = context.map("templates", jobs.size(), [&](std::size_t job) {
      std::vector<matrix<float>> takes;
      for (const std::size_t take : jobs[job].takes) takes.push_back(world.prepare(utterances_[take]));
      return if_usable([&] { return world.enrol(takes); });
    });
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      std::vector<frames_view<float>> attempts;
      for (const std::size_t attempt : jobs[job].attempts)
        attempts.push_back(features_in(utterances_[attempt]));
      if (auto& model = models[job])
        for (auto& reference : model->references)
          rows_.push_back({world.aligner_of(*model).with_subset({}), std::move(reference), attempts,
                           blank_.size(), 1 / static_cast<double>(model->references.size())});
      blank_.insert(blank_.end(), attempts.size(), models[job] ? 0 : unscorable_score);
    }
  }

  [[nodiscard]] const std::vector<row>& rows() const { return rows_; }

  /// The scores that the scorer would give, from the cost of every pair of every row.
  [[nodiscard]] job_scores scores_from(std::span<const double> costs) const {
    job_scores scores = blank_;
    auto cost = costs.begin();
    for (const row& each : rows_)
      for (double& score : std::span(scores).subspan(each.first_score, each.attempts.size()))
        score -= each.share * *cost++;
    return scores;
  }

 private:
  std::vector<utterance> utterances_;  // own what the rows view
  std::vector<row> rows_;
  job_scores blank_;
};

/// Any distance: one whole DTW for each subset and pair.
template <class Scorer>
struct separate_warps {
  template_rows<Scorer> pairs;

  [[nodiscard]] job_scores scores(const feature_subset& subset, const execution& context) const {
    return pairs.scores_from(joined(context.map("warping", pairs.rows().size(), [&](std::size_t index) {
      const auto& row = pairs.rows()[index];
      std::vector<double> costs;
      for (const warp_cost& cost :
           row.all_features.with_subset(subset).distances(row.reference, row.attempts))
        costs.push_back(cost.normalised);
      return costs;
    })));
  }
};

/// An additive distance: the candidates of a step share the cost of the features that they have in common.
template <class Scorer>
class shared_warps {
 public:
  shared_warps(template_rows<Scorer> pairs, const execution& context)
      : pairs_(std::move(pairs)), kernel_(kernel_for(pairs_, context)) {}

  [[nodiscard]] job_scores scores(const feature_subset& subset, const execution& context) const {
    return pairs_.scores_from(kernel_.on(subset, context));
  }

  [[nodiscard]] std::vector<job_scores> scores_of_step(const feature_subset& base,
                                                       std::span<const std::size_t> features,
                                                       const execution& context) const {
    const matrix<double> costs = kernel_.toggled(base, features, context);
    return context.map("scores", features.size(),
                       [&](std::size_t candidate) { return pairs_.scores_from(row_of(costs, candidate)); });
  }

 private:
  using distance = typename Scorer::aligner::distance_type;
  using kernel = subset_distances<distance, typename Scorer::aligner::warping_type>;

  static kernel kernel_for(const template_rows<Scorer>& pairs, const execution& context) {
    require(!pairs.rows().empty(), "no model could be enrolled: the warping cannot align their takes");
    std::vector<comparison<distance>> comparisons;
    for (const auto& row : pairs.rows())
      comparisons.push_back({row.reference, row.attempts, row.all_features.frame_distance()});
    return kernel(comparisons, pairs.rows().front().all_features.warping_rule(), context);
  }

  template_rows<Scorer> pairs_;
  kernel kernel_;
};

}  // namespace detail

/// Warps anew for every subset, which is the point of Pandit, Kittler and Matas. The scores are those of a
/// `dtw_scorer` like `world` that has the subset among its options.
template <class Scorer>
struct dtw_matcher {
  Scorer world;

  [[nodiscard]] auto bind(std::span<const utterance> utterances, std::span<const scoring_job> jobs,
                          const execution& context) const {
    detail::template_rows<Scorer> pairs(world, utterances, jobs, context);
    if constexpr (additive_distance<typename Scorer::aligner::distance_type>)
      return detail::shared_warps<Scorer>(std::move(pairs), context);
    else
      return detail::separate_warps<Scorer>{std::move(pairs)};
  }
};

template <class Scorer>
dtw_matcher(Scorer) -> dtw_matcher<Scorer>;

}  // namespace sayso

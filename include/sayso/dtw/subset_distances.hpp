// The DTW cost of the same pairs on one feature subset after another, as a subset search asks for them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/distance/plain.hpp"
#include "sayso/dtw/kernel/shared_costs.hpp"
#include "sayso/dtw/series_set.hpp"

namespace sayso {

/// The pairs (first, second) for each of `seconds`, under one distance.
template <additive_distance Distance = squared_euclidean, std::floating_point T = float>
struct comparison {
  frames_view<T> first;
  std::vector<frames_view<T>> seconds;
  Distance distance{};
};

/// Every subset gets its own best path, and the cost that `dtw` gives, up to the order of a sum. Holds one
/// copy of each pair's second series; a call needs memory for a few rows a candidate.
template <additive_distance Distance = squared_euclidean, warping_policy Warping = symmetric2,
          std::floating_point T = float>
class subset_distances {
 public:
  /// Pairs are numbered through the comparisons, in order.
  explicit subset_distances(const std::vector<comparison<Distance, T>>& comparisons,
                            const Warping& warping = {}, const execution& context = {})
      : warping_(checked(warping)), features_(comparisons.empty() ? 0 : comparisons[0].first.features()) {
    std::vector<std::size_t> first_pairs(comparisons.size());
    for (std::size_t index = 0; index < comparisons.size(); ++index)
      first_pairs[index] = std::exchange(pairs_, pairs_ + comparisons[index].seconds.size());
    auto groups = context.map("packing", comparisons.size(), [&](std::size_t index) {
      return groups_of(comparisons[index], first_pairs[index]);
    });
    for (auto& some : groups)
      for (group& each : some) groups_.push_back(std::move(each));
  }

  [[nodiscard]] std::size_t pairs() const { return pairs_; }
  [[nodiscard]] std::size_t features() const { return features_; }

  /// The normalised cost of [candidate][pair]; infinite if there is no path. The candidates are all outside
  /// `base`, and each in turn is added to it, or all inside, and each in turn is removed.
  [[nodiscard]] matrix<double> toggled(const feature_subset& base, std::span<const std::size_t> candidates,
                                       const execution& context = {}) const {
    auto costs = zero_matrix<double>(candidates.size(), pairs_);
    if (candidates.empty() || pairs_ == 0) return costs;
    const feature_subset listed(std::vector<std::size_t>(candidates.begin(), candidates.end()));
    listed.require_within(features_);
    base.require_within(features_);
    const bool removing = base.contains(candidates[0]);
    for (const std::size_t feature : candidates)
      require(base.contains(feature) == removing, "features ", candidates[0], " and ", feature,
              " are not both inside or both outside the subset");
    require(!removing || base.size() > 1, "removing feature ", candidates[0], " would leave none");
    std::vector<std::size_t> common = base.parameters();
    std::erase_if(common, [&](std::size_t feature) { return listed.contains(feature); });

    // A task takes whichever group is next, so threads finish together. It takes only a run of them, so the
    // work can be cancelled.
    constexpr std::size_t run = 64;
    const std::size_t tasks = std::min(groups_.size(), run + groups_.size() / run);
    std::atomic<std::size_t> next = 0;
    context.for_each("warping", tasks, [&](std::size_t) {
      detail::warp::sweep_buffers<T> buffers;
      const auto rule = as_warping(warping_);
      for (std::size_t taken = 0; taken < run; ++taken) {
        const std::size_t which = next++;
        if (which >= groups_.size()) return;
        const group& each = groups_[which];
        const first_series& first = *each.first;
        detail::warp::shared_cost_sweeps sweeps(first.distance, rule, first.values, each.values, each.frames,
                                                buffers);
        const auto& finished = sweeps.run(common, candidates, removing);
        for (std::size_t candidate = 0; candidate < candidates.size(); ++candidate)
          for (std::size_t lane = 0; lane < each.pairs.size(); ++lane)
            row_of(costs, candidate)[each.pairs[lane]] = finished[candidate].ends()[lane].cost.normalised;
      }
    });
    return costs;
  }

  /// The normalised cost of each pair on one subset.
  [[nodiscard]] std::vector<double> on(const feature_subset& subset, const execution& context = {}) const {
    require(!subset.empty(), "the feature subset is empty");
    const std::array last{subset[subset.size() - 1]};
    const matrix<double> costs = toggled(subset.without(last[0]), last, context);
    return {costs.data(), costs.data() + pairs_};
  }

 private:
  struct first_series {
    Distance distance;
    detail::warp::by_feature<T> values;
  };

  /// Pairs that share their first series, one a lane.
  struct group {
    std::shared_ptr<const first_series> first;
    detail::warp::by_feature<T> values;
    std::array<std::ptrdiff_t, detail::lanes<T>> frames{};
    std::vector<std::size_t> pairs;
  };

  [[nodiscard]] std::vector<group> groups_of(const comparison<Distance, T>& each,
                                             std::size_t next_pair) const {
    using namespace detail::warp;
    const preparation<Distance> prepare(each.distance, {});
    const series_set<T> seconds(prepare, 0, each.seconds);
    const packed_series<T>& packed = seconds.packed();
    require_same_width(features_, each.first.features());
    if (!seconds.empty()) require_same_width(features_, packed.features);

    const auto width = static_cast<std::ptrdiff_t>(features_);
    detail::aligned_vector<T> buffer;
    const frames_view<T> prepared = prepare(each.first, buffer);
    const auto first = std::make_shared<const first_series>(first_series{
        each.distance, {prepared.data(), static_cast<std::ptrdiff_t>(prepared.frames()), width, 1}});
    std::vector<std::size_t> pair_at(seconds.size());
    for (const std::size_t rank : packed.rank) pair_at[rank] = next_pair++;
    std::span<const std::size_t> rest = pair_at;
    std::vector<group> groups;
    for (const lane_group<T>& lanes : packed.groups) {
      const auto members = rest.first(std::min(rest.size(), lanes.frames.size()));
      rest = rest.subspan(members.size());
      groups.push_back({first,
                        {lanes.values, lanes.frames[0], width, lane_count<T>},
                        lanes.frames,
                        {members.begin(), members.end()}});
    }
    return groups;
  }

  Warping warping_;
  std::size_t features_;
  std::size_t pairs_ = 0;
  std::vector<group> groups_;
};

}  // namespace sayso

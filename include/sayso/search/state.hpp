// All that searches share: the bounds, the cache, the tie-break, the best subset of each size, and progress.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/search/objective.hpp"
#include "sayso/search/result.hpp"

namespace sayso {

struct search_options {
  std::size_t min_size = 1;
  std::optional<std::size_t> max_size{};  ///< all the features if not given
  feature_subset forced{};                ///< in every subset; they count towards its size
};

enum class direction { forward, backward };  ///< adding features, or removing them

constexpr direction opposite(direction way) {
  return way == direction::forward ? direction::backward : direction::forward;
}

/// One search in progress, as a search policy sees it. It refers to the objective and the context.
class search_state {
 public:
  template <subset_objective F>
  search_state(const F& objective, std::size_t features, const search_options& options,
               const execution& context)
      : features_(features),
        min_size_(std::max(options.min_size, options.forced.size())),
        max_size_(options.max_size.value_or(features)),
        forced_(options.forced),
        context_(context),
        costs_of_step_(
            [&objective](const feature_subset& base, std::span<const std::size_t> changes,
                         const execution& inner) { return costs_of_step(objective, base, changes, inner); }) {
    require(options.min_size >= 1, "a subset has at least 1 feature, so the least size cannot be 0");
    forced_.require_within(features);
    require(std::max(min_size_, max_size_) <= features, "a subset of ", std::max(min_size_, max_size_),
            " features cannot be chosen from ", features);
    require(forced_.size() <= max_size_, forced_.size(), " forced features do not fit in a subset of ",
            max_size_);
    require(min_size_ <= max_size_, "the least size, ", min_size_, ", is above the greatest, ", max_size_);
  }

  [[nodiscard]] std::size_t features() const { return features_; }
  [[nodiscard]] std::size_t min_size() const { return min_size_; }
  [[nodiscard]] std::size_t max_size() const { return max_size_; }
  [[nodiscard]] const feature_subset& forced() const { return forced_; }

  /// Moves to where a search in this direction starts: the forced features (perhaps none), or all.
  feature_subset start(direction way) {
    feature_subset first = way == direction::forward ? forced_ : feature_subset::all(features_);
    if (!first.empty()) move_to(costed(first));
    return first;
  }

  /// Whether a search in this direction has come to the end of the size range.
  [[nodiscard]] bool has_arrived(const feature_subset& subset, direction way) const {
    return way == direction::forward ? subset.size() >= max_size_ : subset.size() <= min_size_;
  }

  /// The features that may be added to the subset, or removed from it.
  [[nodiscard]] std::vector<std::size_t> candidates(const feature_subset& subset, direction way) const {
    std::vector<std::size_t> result;
    const bool removing = way == direction::backward;
    if (removing && subset.size() == 1) return result;
    for (std::size_t feature = 0; feature < features_; ++feature)
      if (subset.contains(feature) == removing && !forced_.contains(feature)) result.push_back(feature);
    return result;
  }

  /// The best subset that differs from `base` by one of `changes`, which are all in it or all outside it.
  costed_subset best_change(const feature_subset& base, std::span<const std::size_t> changes) {
    require(!changes.empty(), "no feature can be added to or removed from {", to_string(base), "}");
    cost_unvisited(base, changes);
    std::optional<costed_subset> best;
    for (const std::size_t feature : changes) {
      const auto& [subset, cost] = *costs_.find(toggled(base, feature));
      if (costed_subset candidate{cost, subset}; !best || candidate < *best) best = std::move(candidate);
    }
    return *best;
  }

  costed_subset costed(const feature_subset& subset) {
    require(!subset.empty(), "the empty subset has no cost");
    subset.require_within(features_);
    const std::size_t last = subset[subset.size() - 1];
    return best_change(subset.without(last), {&last, 1});
  }

  /// Whether this is strictly better than every subset of its size that the search has moved to.
  [[nodiscard]] bool improves(const costed_subset& candidate) const {
    const auto best = best_.find(candidate.subset.size());
    return best == best_.end() || candidate.cost < best->second.cost;
  }

  /// Puts the subset in the trace, and keeps it if it is the best of its size.
  void move_to(const costed_subset& next) {
    if (improves(next)) best_[next.subset.size()] = next;
    trace_.push_back(next);
  }

  /// Moves to the best neighbour in that direction.
  costed_subset step(const feature_subset& from, direction way) {
    costed_subset next = best_change(from, candidates(from, way));
    move_to(next);
    return next;
  }

  /// Progress is counted in sizes reached, unless the policy says here how many subsets it will cost.
  void expect_evaluations(std::size_t count) { expected_evaluations_ = count; }

  [[nodiscard]] search_result finish() && {
    const std::size_t total = current_progress().total;
    context_.report({"searching", total, total});
    search_result result{.best = {}, .trace = std::move(trace_), .evaluations = costs_.size()};
    for (auto& [size, best] : best_)
      if (size >= min_size_ && size <= max_size_) result.best.push_back(std::move(best));
    return result;
  }

 private:
  [[nodiscard]] progress current_progress() const {
    if (expected_evaluations_) return {"searching", costs_.size(), *expected_evaluations_};
    const bool from_all = !trace_.empty() && trace_.front().subset.size() == features_;
    const std::size_t sizes =
        1 + (from_all ? features_ - min_size_ : max_size_ - std::max<std::size_t>(forced_.size(), 1));
    return {"searching", std::min(best_.size(), sizes - 1), sizes};
  }

  /// A subset is costed once, so rounding in the objective cannot make a search cycle.
  void cost_unvisited(const feature_subset& base, std::span<const std::size_t> changes) {
    std::vector<std::size_t> unvisited;
    for (const std::size_t feature : changes)
      if (!costs_.contains(toggled(base, feature))) unvisited.push_back(feature);
    if (unvisited.empty()) return;
    const progress now = current_progress();
    context_.report(now);
    execution inner =
        context_.silent();  // repeats the search's progress, so that a long step can be cancelled
    if (context_.on_progress) inner.on_progress = [&](const progress&) { return context_.on_progress(now); };
    const auto costs = costs_of_step_(base, unvisited, inner);
    require(costs.size() == unvisited.size(), "the objective gave ", costs.size(), " costs for ",
            unvisited.size(), " candidates");
    for (std::size_t index = 0; index < costs.size(); ++index) {
      feature_subset subset = toggled(base, unvisited[index]);
      for (const double part : {costs[index].value, costs[index].tie_break})
        if (!std::isfinite(part))
          require(false, "the cost of features {", to_string(subset), "} is not finite: ", part);
      costs_.emplace(std::move(subset), costs[index]);
    }
  }

  std::size_t features_;
  std::size_t min_size_;
  std::size_t max_size_;
  feature_subset forced_;
  const execution& context_;
  std::function<std::vector<subset_cost>(const feature_subset&, std::span<const std::size_t>,
                                         const execution&)>
      costs_of_step_;
  std::map<feature_subset, subset_cost> costs_;
  std::map<std::size_t, costed_subset> best_;
  std::vector<costed_subset> trace_;
  std::optional<std::size_t> expected_evaluations_;
};

}  // namespace sayso

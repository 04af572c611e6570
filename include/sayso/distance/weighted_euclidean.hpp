#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/distance/policy.hpp"

namespace sayso {

namespace detail {

/// s_i = mean over the rows of |difference_i|, and at least a thousandth of the mean of all s_i, so that a
/// constant feature keeps a finite weight. If nothing differs, every s_i is 1.
template <std::floating_point T>
std::vector<double> mean_spreads(frames_view<T> differences) {
  require(!differences.values().empty(), "a distance cannot be fitted to no differences");
  if (!all_finite(differences.values()))
    throw unusable_input(reason::not_finite, "the differences hold NaN or infinity");
  std::vector<double> spreads(differences.features());
  for (std::size_t row = 0; row < differences.frames(); ++row)
    for (std::size_t i = 0; i < spreads.size(); ++i) spreads[i] += std::abs(differences[row][i]);
  for (double& spread : spreads) spread /= static_cast<double>(differences.frames());
  const double mean =
      std::accumulate(spreads.begin(), spreads.end(), 0.0) / static_cast<double>(spreads.size());
  for (double& spread : spreads) spread = mean > 0 ? std::max(spread, mean / 1000) : 1;
  return spreads;
}

}  // namespace detail

/// sum g_i^2 (a_i - b_i)^2: equation 1 of Pandit, Kittler and Matas. With no weights, every g_i is 1.
class weighted_euclidean {
 public:
  static constexpr std::string_view name = "weighted-euclidean";
  static constexpr bool prepares_each_feature_alone = true;

  weighted_euclidean() = default;
  explicit weighted_euclidean(std::vector<double> weights) : weights_(std::move(weights)) {
    for (const double weight : weights_)
      require(std::isfinite(weight) && weight >= 0, "a weight must be finite and not negative, not ", weight);
    require(weights_.empty() || *std::max_element(weights_.begin(), weights_.end()) > 0, "every weight is 0");
  }

  /// g_i = 1 / mean |difference_i|, with the floor of `mean_spreads`.
  template <std::floating_point T>
  static weighted_euclidean fit(frames_view<T> differences) {
    std::vector<double> weights = detail::mean_spreads(differences);
    for (double& weight : weights) weight = 1 / weight;
    return weighted_euclidean(std::move(weights));
  }
  template <std::floating_point T>
  static weighted_euclidean fit(const matrix<T>& differences) {
    return fit(frames_view<T>(differences));
  }

  template <std::floating_point T>
  void prepare(std::span<T> frame) const {
    for (std::size_t i = 0; i < weights_.size(); ++i) frame[i] *= static_cast<T>(weights_[i]);
  }

  static auto term(auto b, auto a) { return squared(b - a); }

  [[nodiscard]] std::size_t features() const { return weights_.size(); }

  [[nodiscard]] weighted_euclidean restricted_to(const feature_subset& subset) const {
    if (weights_.empty()) return {};
    subset.require_within(features());
    std::vector<double> chosen;
    for (const std::size_t feature : subset) chosen.push_back(weights_[feature]);
    return weighted_euclidean(std::move(chosen));
  }

  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }
  [[nodiscard]] const std::vector<double>& parameters() const { return weights_; }

 private:
  std::vector<double> weights_;
};

}  // namespace sayso

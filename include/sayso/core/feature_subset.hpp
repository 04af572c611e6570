#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <initializer_list>
#include <utility>
#include <vector>

#include "sayso/core/errors.hpp"
#include "sayso/core/matrix.hpp"
#include "sayso/core/positions.hpp"

namespace sayso {

/// A set of feature indices, counted from 0 and kept in ascending order. Sets compare lexicographically.
class feature_subset {
 public:
  using iterator = std::vector<std::size_t>::const_iterator;

  feature_subset() = default;
  feature_subset(std::initializer_list<std::size_t> indices) : feature_subset(std::vector(indices)) {}
  explicit feature_subset(std::vector<std::size_t> indices) : indices_(std::move(indices)) {
    std::sort(indices_.begin(), indices_.end());
    if (const auto twice = std::adjacent_find(begin(), end()); twice != end())
      require(false, "feature ", *twice, " is listed twice");
  }

  static feature_subset all(std::size_t features) {
    return feature_subset(detail::first_positions(features));
  }

  [[nodiscard]] std::size_t size() const { return indices_.size(); }
  [[nodiscard]] bool empty() const { return indices_.empty(); }
  [[nodiscard]] iterator begin() const { return indices_.begin(); }
  [[nodiscard]] iterator end() const { return indices_.end(); }
  std::size_t operator[](std::size_t position) const { return indices_[position]; }
  [[nodiscard]] bool contains(std::size_t feature) const {
    return std::binary_search(begin(), end(), feature);
  }

  [[nodiscard]] feature_subset with(std::size_t feature) const {
    feature_subset result = *this;
    if (!contains(feature))
      result.indices_.insert(std::lower_bound(result.begin(), result.end(), feature), feature);
    return result;
  }

  [[nodiscard]] feature_subset without(std::size_t feature) const {
    feature_subset result = *this;
    std::erase(result.indices_, feature);
    return result;
  }

  /// Throws unless every index is below `features`.
  void require_within(std::size_t features) const {
    if (!empty())
      require(indices_.back() < features, "the subset names feature ", indices_.back(),
              " (counted from 0), but there are only ", features);
  }

  [[nodiscard]] const std::vector<std::size_t>& parameters() const { return indices_; }

  friend auto operator<=>(const feature_subset&, const feature_subset&) = default;

 private:
  std::vector<std::size_t> indices_;
};

/// The subset's columns of a series.
template <std::floating_point T>
matrix<T> select_features(frames_view<T> series, const feature_subset& subset) {
  subset.require_within(series.features());
  auto result = matrix<T>::from_shape({series.frames(), subset.size()});
  T* next = result.data();
  for (std::size_t frame = 0; frame < series.frames(); ++frame)
    for (const std::size_t feature : subset) *next++ = series[frame][feature];
  return result;
}

}  // namespace sayso

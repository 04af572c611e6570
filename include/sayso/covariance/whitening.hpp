#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "sayso/detail/linear_algebra.hpp"

namespace sayso {

/// Gathers differences that should not matter, and finds the axes on which they are all alike in size.
class nuisance_scatter {
 public:
  explicit nuisance_scatter(std::size_t features) : sum_(zero_matrix<double>(features, features)) {}

  /// One difference a row.
  void add(const matrix<float>& differences) {
    require(differences.shape(1) == sum_.shape(0), "the differences have ", differences.shape(1),
            " features, not ", sum_.shape(0));
    const auto products = detail::transposed_product(differences, differences);
    for (std::size_t i = 0; i < sum_.size(); ++i) sum_.data()[i] += products.data()[i];
    count_ += static_cast<double>(differences.shape(0));
  }

  /// The A for which the rows d A have unit covariance. Correlations are first scaled by 1 - `shrinkage`,
  /// so the features' units do not matter, and A exists even for fewer differences than features.
  [[nodiscard]] matrix<float> whitening(double shrinkage = 0.05) const {
    require(shrinkage > 0 && shrinkage <= 1, "shrinkage must be above 0 and at most 1, not ", shrinkage);
    require(count_ > 0, "there are no differences to learn from");
    const std::size_t size = sum_.shape(0);
    std::vector<double> scales(size);
    for (std::size_t i = 0; i < size; ++i) scales[i] = sum_(i, i) > 0 ? std::sqrt(count_ / sum_(i, i)) : 1;
    auto correlation = sum_;
    for (std::size_t i = 0; i < size; ++i)
      for (std::size_t j = 0; j < size; ++j)
        correlation(i, j) = i == j ? 1 : (1 - shrinkage) * sum_(i, j) / count_ * scales[i] * scales[j];
    const auto [values, vectors] = detail::symmetric_eigenpairs(correlation);
    auto result = zero_matrix(size, size);
    for (std::size_t i = 0; i < size; ++i)
      for (std::size_t axis = 0; axis < size; ++axis)
        result(i, axis) = static_cast<float>(scales[i] * vectors(axis, i) / std::sqrt(values[axis]));
    return result;
  }

 private:
  matrix<double> sum_;
  double count_ = 0;
};

}  // namespace sayso

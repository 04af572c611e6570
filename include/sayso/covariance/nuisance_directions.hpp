#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/detail/linear_algebra.hpp"

namespace sayso {

/// Whitening for vectors too long for a covariance matrix. It finds the few directions in which differences
/// that should not matter are largest, and shortens a vector along those alone.
class nuisance_directions {
 public:
  nuisance_directions() = default;
  explicit nuisance_directions(matrix<float> rows) : rows_(std::move(rows)) {}

  /// One difference a row. A direction in which their squares sum to s is scaled by sqrt(m / (m + s)), where
  /// m is half the mean squared length of a difference.
  [[gnu::cold]] static nuisance_directions fit(const matrix<float>& differences, std::size_t most) {
    constexpr int iterations = 2;
    const std::size_t count = std::min(most, differences.shape(0) / 2);
    const double usual =
        detail::dot(differences, differences) / static_cast<double>(differences.shape(0)) / 2;
    if (count == 0 || !(usual > 0)) return {};

    // Subspace iteration for the leading singular vectors, from random sums of the differences.
    auto left = zero_matrix(differences.shape(0), count);
    random_source random(0);
    for (float& value : left.storage()) value = static_cast<float>(random.uniform(-1, 1));
    auto right = axes_of(detail::transposed_product(differences, left));
    for (int i = 0; i < iterations; ++i) {
      left = axes_of(detail::product(differences, right.columns)).columns;
      right = axes_of(detail::transposed_product(differences, left));
    }

    auto rows = zero_matrix(count, differences.shape(1));
    for (std::size_t k = 0; k < count; ++k) {
      const auto length = static_cast<float>(std::sqrt(1 - std::sqrt(usual / (usual + right.squares[k]))));
      for (std::size_t i = 0; i < rows.shape(1); ++i)
        row_of(rows, k)[i] = length * row_of(right.columns, i)[k];
    }
    return nuisance_directions(std::move(rows));
  }

  /// x - sum (r . x) r, over the rows r.
  void shorten(std::span<float> x) const {
    require(rows_.shape(0) == 0 || rows_.shape(1) == x.size(), "the nuisance directions have ",
            rows_.shape(1), " numbers, and the vector ", x.size());
    for (std::size_t k = 0; k < rows_.shape(0); ++k) {
      const float* const row = row_of(rows_, k).data();
      detail::add_scaled(-detail::dot(row, x.data(), x.size()), row, x.data(), x.size());
    }
  }

  [[nodiscard]] const matrix<float>& parameters() const { return rows_; }

 private:
  struct axes {
    matrix<float> columns;        ///< orthonormal, or 0 beyond the rank
    std::vector<double> squares;  ///< the squared singular values
  };

  [[gnu::cold]] static axes axes_of(const matrix<float>& columns) {
    constexpr double negligible = 1e-5;  // of the largest, since the products are in float
    const auto products = detail::transposed_product(columns, columns);
    auto gram = zero_matrix<double>(products.shape(0), products.shape(1));
    std::copy_n(products.data(), products.size(), gram.data());
    auto [squares, vectors] = detail::symmetric_eigenpairs(gram);
    auto rotation = zero_matrix(squares.size(), squares.size());
    for (std::size_t k = 0; k < squares.size(); ++k) {
      if (squares[k] <= negligible * squares.front()) squares[k] = 0;
      for (std::size_t i = 0; squares[k] > 0 && i < squares.size(); ++i)
        row_of(rotation, i)[k] = static_cast<float>(row_of(vectors, k)[i] / std::sqrt(squares[k]));
    }
    return {detail::product(columns, rotation), std::move(squares)};
  }

  matrix<float> rows_ = zero_matrix(0, 0);  ///< orthogonal; a row's squared length is the share taken away
};

}  // namespace sayso

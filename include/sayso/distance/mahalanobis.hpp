#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/distance/policy.hpp"
#include "sayso/distance/weighted_euclidean.hpp"

namespace sayso {

/// (a - b)' C^-1 (a - b), the squared Mahalanobis distance. With no covariance, C is the identity.
/// Frames are whitened once by C = U'U, so a cell costs no more than with `squared_euclidean`.
class mahalanobis {
 public:
  static constexpr std::string_view name = "mahalanobis";

  mahalanobis() = default;
  explicit mahalanobis(matrix<double> covariance) : covariance_(std::move(covariance)), factor_(covariance_) {
    const std::size_t size = features();
    require(covariance_.shape(1) == size, "a covariance is square, not ", size, " x ", covariance_.shape(1));
    // Cholesky, written out because Eigen would triple the time to compile a file that uses DTW.
    for (std::size_t i = 0; i < size; ++i) {
      const std::span<double> pivot = row_of(factor_, i);
      require(std::isfinite(pivot[i]) && pivot[i] > 1e-12 * covariance_(i, i),
              "the covariance is not positive definite at feature ", i);
      const double scale = 1 / std::sqrt(pivot[i]);
      pivot[i] = scale;
      for (std::size_t j = i + 1; j < size; ++j) {
        require(std::abs(covariance_(i, j) - covariance_(j, i)) <=
                    1e-5 * std::sqrt(std::abs(covariance_(i, i) * covariance_(j, j))),
                "the covariance is not finite and symmetric at row ", i, ", column ", j);
        pivot[j] *= scale;
      }
      for (std::size_t j = i + 1; j < size; ++j)
        for (std::size_t k = j; k < size; ++k) row_of(factor_, j)[k] -= pivot[j] * pivot[k];
    }
  }

  /// C = the mean of d d' over the n differences d of K features. Its off-diagonal part is scaled by
  /// n / (n + K), which keeps it invertible when n < K, and C_ii is at least the square of `mean_spreads`.
  template <std::floating_point T>
  static mahalanobis fit(frames_view<T> differences) {
    const std::vector<double> spreads = detail::mean_spreads(differences);
    const std::size_t size = differences.features();
    auto covariance = zero_matrix<double>(size, size);
    for (std::size_t row = 0; row < differences.frames(); ++row)
      for (std::size_t i = 0; i < size; ++i) {
        const double left = differences[row][i];
        for (std::size_t j = 0; j < size; ++j) row_of(covariance, i)[j] += left * differences[row][j];
      }
    const auto count = static_cast<double>(differences.frames());
    for (std::size_t i = 0; i < size; ++i) {
      const double variance = std::max(covariance(i, i) / count, spreads[i] * spreads[i]);
      for (double& value : row_of(covariance, i)) value /= count + static_cast<double>(size);
      covariance(i, i) = variance;
    }
    return mahalanobis(std::move(covariance));
  }
  template <std::floating_point T>
  static mahalanobis fit(const matrix<T>& differences) {
    return fit(frames_view<T>(differences));
  }

  /// Solves U' y = frame.
  template <std::floating_point T>
  void prepare(std::span<T> frame) const {
    for (std::size_t i = 0; i < features(); ++i) {
      const std::span<const double> row = row_of(factor_, i);
      const T solved = frame[i] *= static_cast<T>(row[i]);
      for (std::size_t j = i + 1; j < row.size(); ++j) frame[j] -= solved * static_cast<T>(row[j]);
    }
  }

  static auto term(auto b, auto a) { return squared(b - a); }

  [[nodiscard]] std::size_t features() const { return covariance_.shape(0); }

  /// The distance under those features' own covariance.
  [[nodiscard]] mahalanobis restricted_to(const feature_subset& subset) const {
    if (features() == 0) return {};
    subset.require_within(features());
    auto part = zero_matrix<double>(subset.size(), subset.size());
    for (std::size_t i = 0; i < subset.size(); ++i)
      for (std::size_t j = 0; j < subset.size(); ++j) part(i, j) = covariance_(subset[i], subset[j]);
    return mahalanobis(std::move(part));
  }

  [[nodiscard]] const matrix<double>& covariance() const { return covariance_; }
  [[nodiscard]] const matrix<double>& parameters() const { return covariance_; }

 private:
  matrix<double> covariance_ = zero_matrix<double>(0, 0);
  matrix<double> factor_ = covariance_;  ///< U above the diagonal, 1 / U_ii on it
};

}  // namespace sayso

#pragma once

#include <algorithm>
#include <array>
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

namespace detail {

/// Whitening holds a tile of so many frames and batches in registers.
inline constexpr std::size_t whitened_frames = 4;
inline constexpr std::size_t whitened_batches = 2;

/// The upper triangular W with W' C W = I, its rows padded to whole tiles.
inline matrix<double> inverse_cholesky_factor(const matrix<double>& covariance) {
  const std::size_t size = covariance.shape(0);
  require(covariance.shape(1) == size, "a covariance is square, not ", size, " x ", covariance.shape(1));
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j < i; ++j)
      require(std::abs(covariance(i, j) - covariance(j, i)) <=
                  1e-5 * std::sqrt(std::abs(covariance(i, i) * covariance(j, j))),
              "the covariance is not finite and symmetric at row ", i, ", column ", j);

  // Gaussian elimination of the columns, repeated on the identity.
  matrix<double> remaining = covariance;
  auto factor = zero_matrix<double>(size, round_up(size, whitened_batches * lanes<float>));
  for (std::size_t i = 0; i < size; ++i) {
    const std::span<const double> pivot = row_of(remaining, i);
    require(std::isfinite(pivot[i]) && pivot[i] > 1e-12 * covariance(i, i),
            "the covariance is not positive definite at feature ", i);
    factor(i, i) = 1;
    for (std::size_t row = 0; row < size; ++row) {
      const std::span<double> values = row_of(row <= i ? factor : remaining, row);
      const double multiple = values[i] / pivot[i];
      for (std::size_t j = i + 1; j < size; ++j) values[j] -= multiple * pivot[j];
      values[i] /= std::sqrt(pivot[i]);
    }
  }
  return factor;
}

/// x W for each frame x of a tile. Value j needs values 0 to j, so frames are overwritten from their ends.
template <std::floating_point T>
void whiten(std::span<T> frames, const matrix<T>& whitener) {
  constexpr std::size_t cells = whitened_frames * whitened_batches;
  constexpr std::size_t width = whitened_batches * lanes<T>;
  const std::size_t features = whitener.shape(0);
  std::array<T*, whitened_frames> rows;  // spare ones repeat the last frame
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row] = &frames[std::min(row * features, frames.size() - features)];
  for (std::size_t end = features; end > 0;) {
    const std::size_t first = (end - 1) / width * width;
    std::array<batch<T>, cells> sums;
#pragma GCC unroll 8
    for (batch<T>& sum : sums) sum = batch<T>(0);
    for (std::size_t i = 0; i < end; ++i) {
      const T* const weights = &row_of(whitener, i)[first];
#pragma GCC unroll 8
      for (std::size_t k = 0; k < cells; ++k)
        sums[k] = sums[k] +
                  sayso::product<batch<T>>{batch<T>(rows[k / whitened_batches][i]),
                                           batch<T>::load_aligned(weights + k % whitened_batches * lanes<T>)};
    }
    std::array<T, whitened_frames * width> values;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < cells; ++k) sums[k].store_unaligned(&values[k * lanes<T>]);
    for (std::size_t row = 0; row < rows.size(); ++row)
      if (end - first == width)  // a copy of a fixed size needs no call
        std::copy_n(&values[row * width], width, rows[row] + first);
      else
        std::copy_n(&values[row * width], end - first, rows[row] + first);
    end = first;
  }
}

}  // namespace detail

/// (a - b)' C^-1 (a - b), the squared Mahalanobis distance. With no covariance, C is the identity.
/// Frames are whitened once, by the inverse of C's Cholesky factor, so a cell costs no more than with
/// `squared_euclidean`.
class mahalanobis {
 public:
  static constexpr std::string_view name = "mahalanobis";
  static constexpr bool prepares_many_frames = true;

  mahalanobis() = default;
  explicit mahalanobis(matrix<double> covariance) : covariance_(std::move(covariance)) {
    whitener_ = detail::inverse_cholesky_factor(covariance_);
    float_whitener_ = matrix<float>::from_shape(whitener_.shape());
    std::copy_n(whitener_.data(), whitener_.size(), float_whitener_.data());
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

  /// Any number of frames, end to end.
  template <std::floating_point T>
  void prepare(std::span<T> frames) const {
    if (features() == 0) return;
    require(frames.size() % features() == 0, frames.size(), " values are not whole frames of ", features(),
            " features");
    const std::size_t step = detail::whitened_frames * features();
    for (std::size_t first = 0; first < frames.size(); first += step)
      detail::whiten(frames.subspan(first, std::min(step, frames.size() - first)), whitener_in<T>());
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
  template <std::floating_point T>
  [[nodiscard]] const matrix<T>& whitener_in() const {
    if constexpr (std::same_as<T, float>)
      return float_whitener_;
    else
      return whitener_;
  }

  matrix<double> covariance_ = zero_matrix<double>(0, 0);
  matrix<double> whitener_;
  matrix<float> float_whitener_;
};

}  // namespace sayso

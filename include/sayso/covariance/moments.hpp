#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/matrix.hpp"

namespace sayso {

/// What the covariance policies know of one class of vectors.
struct moments {
  std::size_t count = 0;
  std::vector<double> mean{};
  matrix<double> covariance{};  ///< divided by `count`, so zero for a single vector
  double fourth_moment = 0;     ///< the mean of |x - mean|^4

  [[nodiscard]] std::size_t size() const { return mean.size(); }

  static void fields(auto& self, auto&& visit) {
    visit("count", self.count);
    visit("mean", self.mean);
    visit("covariance", self.covariance);
    visit("fourth_moment", self.fourth_moment);
  }
};

/// One vector a row.
inline moments moments_of(frames_view<double> vectors) {
  const std::size_t size = vectors.features();
  require(vectors.frames() > 0 && size > 0, "a class needs at least one vector of at least one number, not ",
          vectors.frames(), " of ", size);
  require(all_finite(vectors.values()), "a vector holds NaN or infinity");
  const auto count = static_cast<double>(vectors.frames());
  moments result{vectors.frames(), std::vector<double>(size), zero_matrix<double>(size, size)};
  // Summing offsets from the first vector keeps the variance of a constant feature at exactly zero.
  for (std::size_t row = 0; row < vectors.frames(); ++row)
    for (std::size_t i = 0; i < size; ++i) result.mean[i] += vectors[row][i] - vectors[0][i];
  for (std::size_t i = 0; i < size; ++i) result.mean[i] = vectors[0][i] + result.mean[i] / count;

  std::vector<double> offset(size);
  for (std::size_t row = 0; row < vectors.frames(); ++row) {
    double squared_length = 0;
    for (std::size_t i = 0; i < size; ++i) {
      offset[i] = vectors[row][i] - result.mean[i];
      squared_length += offset[i] * offset[i];
      double* const sums = row_of(result.covariance, i).data();
      for (std::size_t j = 0; j <= i; ++j) sums[j] += offset[i] * offset[j];
    }
    result.fourth_moment += squared_length * squared_length / count;
  }
  for (std::size_t i = 0; i < size; ++i)
    for (std::size_t j = 0; j <= i; ++j) result.covariance(j, i) = result.covariance(i, j) /= count;
  return result;
}

/// sum + weight * term. An empty term adds nothing.
inline matrix<double> weighted_sum(matrix<double> sum, const matrix<double>& term, double weight = 1) {
  if (term.size() == 0) return sum;
  require(term.shape() == sum.shape(), "a covariance of ", term.shape(0), " by ", term.shape(1),
          " cannot be added to one of ", sum.shape(0), " by ", sum.shape(1));
  for (std::size_t i = 0; i < sum.size(); ++i) sum.data()[i] += weight * term.data()[i];
  return sum;
}

/// Covariances from a further group of speakers, to make up for a target's few takes. Either may be empty.
struct compensation {
  matrix<double> within{};  ///< R_CT: the mean of the speakers' own covariances (eq. 4 of Li et al.)
  matrix<double> total{};   ///< R_CI: the covariance of all their vectors together

  static void fields(auto& self, auto&& visit) {
    visit("within", self.within);
    visit("total", self.total);
  }
};

/// One matrix for each speaker. A speaker with a single vector says nothing of `within`.
inline compensation compensation_from(std::span<const matrix<double>> speakers) {
  require(!speakers.empty(), "compensation needs at least one speaker");
  const std::size_t size = speakers.front().shape(1);
  auto within = zero_matrix<double>(size, size);
  double repeating = 0;
  std::vector<double> all;
  for (const auto& speaker : speakers) {
    within = weighted_sum(std::move(within), moments_of(speaker).covariance);
    if (speaker.shape(0) > 1) ++repeating;
    all.insert(all.end(), speaker.storage().begin(), speaker.storage().end());
  }
  for (double& value : within.storage()) value /= std::max(repeating, 1.0);
  return {std::move(within), moments_of({all.data(), all.size() / size, size}).covariance};
}

}  // namespace sayso

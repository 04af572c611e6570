// The only door to Eigen's dense algebra. These are templates so that a file pays only for those it calls.
#pragma once

// g++ 12 warns inside its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#pragma GCC diagnostic pop

#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "sayso/core/matrix.hpp"

namespace sayso::detail {

template <class T>
using eigen_matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

/// Eigen is column-major, so the same memory is the transpose.
template <class Matrix>
auto transpose_of(Matrix& values) {
  using mapped = eigen_matrix<typename Matrix::value_type>;
  return Eigen::Map<std::conditional_t<std::is_const_v<Matrix>, const mapped, mapped>>(
      values.data(), static_cast<Eigen::Index>(values.shape(1)), static_cast<Eigen::Index>(values.shape(0)));
}

/// An eigenvalue or pivot this far below the largest is rounding error.
template <std::floating_point T>
inline constexpr T rank_tolerance = std::numeric_limits<T>::epsilon() * T{1e5};

/// a b
template <std::floating_point T>
matrix<T> product(const matrix<T>& a, const matrix<T>& b) {
  auto result = matrix<T>::from_shape({a.shape(0), b.shape(1)});
  transpose_of(result).noalias() = transpose_of(b) * transpose_of(a);
  return result;
}

/// The sum of the products of the elements of two matrices of one size.
template <std::floating_point T>
T dot(const matrix<T>& a, const matrix<T>& b) {
  using flat = Eigen::Map<const Eigen::Matrix<T, Eigen::Dynamic, 1>>;
  const auto size = static_cast<Eigen::Index>(a.size());
  return flat(a.data(), size).dot(flat(b.data(), size));
}

/// a' b
template <std::floating_point T>
matrix<T> transposed_product(const matrix<T>& a, const matrix<T>& b) {
  auto result = matrix<T>::from_shape({a.shape(1), b.shape(1)});
  transpose_of(result).noalias() = transpose_of(b) * transpose_of(a).transpose();
  return result;
}

/// The x with a x = b for a symmetric a, by pivoted Cholesky, or nothing unless a is positive definite.
template <std::floating_point T>
std::optional<std::vector<T>> solve_positive_definite(const matrix<T>& a, std::vector<T> b) {
  const Eigen::LDLT<eigen_matrix<T>> factors(transpose_of(a));
  const auto pivots = factors.vectorD();
  if (!(pivots.minCoeff() > rank_tolerance<T> * pivots.maxCoeff())) return std::nullopt;
  Eigen::Map<Eigen::Matrix<T, Eigen::Dynamic, 1>> x(b.data(), factors.rows());
  x = factors.solve(x);
  return b;
}

template <std::floating_point T>
struct eigenpairs {
  std::vector<T> values;  ///< largest first
  matrix<T> vectors;      ///< one a row, of unit length
};

template <std::floating_point T>
eigenpairs<T> symmetric_eigenpairs(const matrix<T>& a) {
  const Eigen::SelfAdjointEigenSolver<eigen_matrix<T>> solver{eigen_matrix<T>(transpose_of(a))};
  require(solver.info() == Eigen::Success, "a covariance matrix holds NaN or infinity");
  const std::size_t size = a.shape(0);
  eigenpairs<T> result{{}, zero_matrix<T>(size, size)};
  for (std::size_t rank = 0; rank < size; ++rank) {
    result.values.push_back(solver.eigenvalues().data()[size - 1 - rank]);
    std::copy_n(solver.eigenvectors().data() + (size - 1 - rank) * size, size, &result.vectors(rank, 0));
  }
  return result;
}

/// The shortest x that minimises |a x - b|, for a symmetric a with no negative eigenvalue.
template <std::floating_point T>
std::vector<T> solve_least_norm(const matrix<T>& a, const std::vector<T>& b) {
  if (auto exact = solve_positive_definite(a, b)) return *exact;
  const auto [values, vectors] = symmetric_eigenpairs(a);
  std::vector<T> x(b.size());
  for (std::size_t rank = 0; rank < b.size() && values[rank] > rank_tolerance<T> * values[0]; ++rank) {
    const auto axis = row_of(vectors, rank);
    const T length = std::inner_product(axis.begin(), axis.end(), b.begin(), T{}) / values[rank];
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += length * axis[i];
  }
  return x;
}

}  // namespace sayso::detail

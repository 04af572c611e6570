// The little dense algebra that the library needs, for matrices of about a hundred columns. A general
// library's solvers would add a third to the time that a verifier takes to compile.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/matrix.hpp"
#include "sayso/core/positions.hpp"

namespace sayso::detail {

/// An eigenvalue or pivot this far below the largest is rounding error.
template <std::floating_point T>
inline constexpr T rank_tolerance = std::numeric_limits<T>::epsilon() * T{1e5};

template <std::floating_point T>
T dot(const T* a, const T* b, std::size_t size) {
  const auto term = [&](std::size_t i, const batch<T>& sum) {
    return multiply_add(batch<T>::load_unaligned(a + i), batch<T>::load_unaligned(b + i), sum);
  };
  batch<T> even(0);  // two sums, so that one need not wait for the other
  batch<T> odd(0);
  std::size_t i = 0;
  for (; i + 2 * lanes<T> <= size; i += 2 * lanes<T>) {
    even = term(i, even);
    odd = term(i + lanes<T>, odd);
  }
  T sum = sum_of_lanes(even + odd);
  for (; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

/// The sum of the products of the elements of two matrices of one size.
template <std::floating_point T>
T dot(const matrix<T>& a, const matrix<T>& b) {
  return dot(a.data(), b.data(), a.size());
}

/// to += multiple from
template <std::floating_point T>
void add_scaled(T multiple, const T* from, T* to, std::size_t size) {
  std::size_t i = 0;
  for (; i + lanes<T> <= size; i += lanes<T>)
    multiply_add(batch<T>(multiple), batch<T>::load_unaligned(from + i), batch<T>::load_unaligned(to + i))
        .store_unaligned(to + i);
  for (; i < size; ++i) to[i] += multiple * from[i];
}

/// A copy whose rows are filled with zeros up to `columns`, and on to a whole number of batches.
template <std::floating_point T>
matrix<T> padded(const matrix<T>& a, std::size_t columns) {
  auto result = zero_matrix<T>(a.shape(0), round_up(columns, lanes<T>));
  for (std::size_t row = 0; row < a.shape(0); ++row)
    std::copy_n(row_of(a, row).data(), a.shape(1), row_of(result, row).data());
  return result;
}

/// a b, where a has so many rows, and a(i, k) is a[i * row_step + k * column_step].
template <std::floating_point T>
matrix<T> product(const T* a, std::size_t rows, std::size_t row_step, std::size_t column_step,
                  const matrix<T>& b) {
  constexpr std::size_t tile = 8;  // rows whose sums are held in registers
  const std::size_t columns = b.shape(1);
  const matrix<T> widened = columns % lanes<T> == 0 ? matrix<T>() : padded(b, columns);
  const matrix<T>& right = columns % lanes<T> == 0 ? b : widened;
  auto result = matrix<T>::from_shape({rows, columns});
  for (std::size_t top = 0; top < rows; top += tile) {
    std::array<const T*, tile> left;
    for (std::size_t i = 0; i < tile; ++i) left[i] = a + std::min(top + i, rows - 1) * row_step;
    for (std::size_t first = 0; first < columns; first += lanes<T>) {
      std::array<batch<T>, tile> sums;
#pragma GCC unroll 8
      for (batch<T>& sum : sums) sum = batch<T>(0);
      for (std::size_t k = 0; k < b.shape(0); ++k) {
        const batch<T> values = load_once(row_of(right, k).data() + first);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < tile; ++i)
          sums[i] = multiply_add(batch<T>(left[i][k * column_step]), values, sums[i]);
      }
      std::array<T, tile * lanes<T>> done;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < tile; ++i) sums[i].store_unaligned(&done[i * lanes<T>]);
      for (std::size_t i = 0; i < std::min(tile, rows - top); ++i) {
        T* const out = row_of(result, top + i).data() + first;
        if (first + lanes<T> <= columns)
          batch<T>::load_unaligned(&done[i * lanes<T>]).store_unaligned(out);
        else
          std::copy_n(&done[i * lanes<T>], columns - first, out);
      }
    }
  }
  return result;
}

/// a b
template <std::floating_point T>
matrix<T> product(const matrix<T>& a, const matrix<T>& b) {
  return product(a.data(), a.shape(0), a.shape(1), 1, b);
}

/// a' b
template <std::floating_point T>
matrix<T> transposed_product(const matrix<T>& a, const matrix<T>& b) {
  return product(a.data(), a.shape(1), 1, a.shape(1), b);
}

/// The x with a x = b for a symmetric a, or nothing unless a is positive definite. Gaussian elimination that
/// takes the largest diagonal element first, so that a singular a shows in the pivots.
template <std::floating_point T>
std::optional<std::vector<T>> solve_positive_definite(const matrix<T>& a, std::vector<T> b) {
  const std::size_t size = b.size();
  matrix<T> rows = padded(a, size);
  const auto row = [&rows](std::size_t i) { return row_of(rows, i).data(); };
  positions order = first_positions(size);  // the pivots so far, then the other rows
  for (std::size_t step = 0; step < size; ++step) {
    for (std::size_t k = step + 1; k < size; ++k)
      if (row(order[k])[order[k]] > row(order[step])[order[step]]) std::swap(order[k], order[step]);
    const std::size_t pivot = order[step];
    const T* const from = row(pivot);
    if (!(from[pivot] > rank_tolerance<T> * row(order[0])[order[0]])) return std::nullopt;
    for (std::size_t k = step + 1; k < size; ++k) {
      T* const to = row(order[k]);
      const T multiple = -to[pivot] / from[pivot];
      b[order[k]] += multiple * b[pivot];
      add_scaled(multiple, from, to, rows.shape(1));
    }
  }
  std::vector<T> x(size);
  for (std::size_t step = size; step-- > 0;) {
    const std::size_t i = order[step];
    x[i] = (b[i] - dot(row(i), x.data(), size)) / row(i)[i];
  }
  return x;
}

template <std::floating_point T>
struct eigenpairs {
  std::vector<T> values;  ///< largest first
  matrix<T> vectors;      ///< one a row, of unit length
};

/// Jacobi's method: rotates pairs of rows of V, which starts as the identity, until V a V' is diagonal.
template <std::floating_point T>
eigenpairs<T> symmetric_eigenpairs(const matrix<T>& a) {
  constexpr int most_sweeps = 60;  // about 8 are needed
  const std::size_t size = a.shape(0);
  require(all_finite<T>({a.data(), a.size()}), "a covariance matrix holds NaN or infinity");
  const std::size_t width = round_up(size, 2 * lanes<T>);
  matrix<T> rows = padded(a, 2 * width);  // V a, then V
  const auto axis = [&](std::size_t i) { return row_of(rows, i).data() + width; };
  const auto element = [&](std::size_t i, std::size_t j) {
    return dot(row_of(rows, i).data(), axis(j), width);
  };
  std::vector<T> diagonal(size);
  T negligible = 0;
  for (std::size_t i = 0; i < size; ++i) {
    axis(i)[i] = 1;
    diagonal[i] = element(i, i);
  }
  for (const T value : a.storage())
    negligible = std::max(negligible, std::abs(value) * std::numeric_limits<T>::epsilon());

  bool rotated = true;
  for (int sweep = 0; rotated && sweep < most_sweeps; ++sweep) {
    rotated = false;
    for (std::size_t p = 0; p < size; ++p)
      for (std::size_t q = p + 1; q < size; ++q) {
        const T off_diagonal = element(p, q);
        if (std::abs(off_diagonal) <= negligible * static_cast<T>(size)) continue;
        rotated = true;
        const T ratio = (diagonal[q] - diagonal[p]) / (2 * off_diagonal);
        const T tangent = 1 / (ratio + std::copysign(std::sqrt(ratio * ratio + 1), ratio));
        const T cosine = 1 / std::sqrt(tangent * tangent + 1);
        diagonal[p] -= tangent * off_diagonal;
        diagonal[q] += tangent * off_diagonal;
        T* const first = row_of(rows, p).data();
        T* const second = row_of(rows, q).data();
        for (std::size_t i = 0; i < 2 * width; i += lanes<T>) {
          const batch<T> x = batch<T>::load_aligned(first + i) * cosine;
          const batch<T> y = batch<T>::load_aligned(second + i) * cosine;
          multiply_add(batch<T>(-tangent), y, x).store_aligned(first + i);
          multiply_add(batch<T>(tangent), x, y).store_aligned(second + i);
        }
      }
  }

  eigenpairs<T> result{std::vector<T>(size), zero_matrix<T>(size, size)};
  for (std::size_t i = 0; i < size; ++i) {
    std::size_t rank = 0;
    for (std::size_t j = 0; j < size; ++j)
      rank += j < i ? diagonal[j] >= diagonal[i] : diagonal[j] > diagonal[i];
    result.values[rank] = diagonal[i];
    std::copy_n(axis(i), size, row_of(result.vectors, rank).data());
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
    const T length = dot(axis.data(), b.data(), b.size()) / values[rank];
    add_scaled(length, axis.data(), x.data(), x.size());
  }
  return x;
}

}  // namespace sayso::detail

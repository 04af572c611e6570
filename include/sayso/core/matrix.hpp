// Arrays. A series is a matrix with one row a frame and one column a feature.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "sayso/core/errors.hpp"
#include "sayso/detail/xtensor.hpp"

namespace sayso {

/// An xtensor container. The allocator is named, since XTENSOR_USE_XSIMD changes the default one.
template <class T, std::size_t Rank>
using tensor = xt::xtensor<T, Rank, xt::layout_type::row_major, detail::aligned_allocator<T>>;

template <class T = float>
using matrix = tensor<T, 2>;

template <class T = float>
using vector = tensor<T, 1>;

/// Any xtensor container, view or lazy expression.
template <class E>
concept expression = xt::is_xexpression<std::remove_cvref_t<E>>::value;

template <class T = float>
[[gnu::noinline]] matrix<T> zero_matrix(std::size_t rows, std::size_t columns) {
  return matrix<T>({rows, columns}, T{});
}

template <class T = float>
vector<T> zero_vector(std::size_t size) {
  return vector<T>(typename vector<T>::shape_type{size}, T{});
}

template <class T>
std::span<T> row_of(matrix<T>& values, std::size_t row) {
  return {values.data() + row * values.shape(1), values.shape(1)};
}

template <class T>
std::span<const T> row_of(const matrix<T>& values, std::size_t row) {
  return {values.data() + row * values.shape(1), values.shape(1)};
}

/// Consecutive frames of a matrix, not owned: what the kernels read.
template <std::floating_point T = float>
class frames_view {
 public:
  using value_type = T;

  frames_view() = default;
  frames_view(const T* data, std::size_t frames, std::size_t features)
      : data_(data), frames_(frames), features_(features) {}
  frames_view(const matrix<T>& series) : frames_view(series.data(), series.shape(0), series.shape(1)) {}

  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::size_t features() const { return features_; }
  [[nodiscard]] const T* data() const { return data_; }
  [[nodiscard]] std::span<const T> values() const { return {data_, frames_ * features_}; }
  std::span<const T> operator[](std::size_t frame) const { return {data_ + frame * features_, features_}; }

  /// Frames [begin, end).
  [[nodiscard]] frames_view slice(std::size_t begin, std::size_t end) const {
    return {data_ + begin * features_, end - begin, features_};
  }

 private:
  const T* data_ = nullptr;
  std::size_t frames_ = 0;
  std::size_t features_ = 0;
};

template <std::floating_point T>
matrix<T> to_matrix(frames_view<T> series) {
  auto result = matrix<T>::from_shape({series.frames(), series.features()});
  std::copy_n(series.data(), result.size(), result.data());
  return result;
}

/// Evaluates frames x features. An expression of rank 1 is a series with one feature.
template <std::floating_point T = float, expression E>
matrix<T> to_matrix(const E& series) {
  if constexpr (std::same_as<E, matrix<T>>) {
    return series;
  } else {
    const std::size_t rank = series.dimension();
    require(rank == 1 || rank == 2, "a series has 1 or 2 axes (frames, features), not ", rank);
    const auto& shape = series.shape();
    auto result = matrix<T>::from_shape(
        {static_cast<std::size_t>(shape[0]), rank == 2 ? static_cast<std::size_t>(shape[rank - 1]) : 1});
    constexpr auto order = xt::layout_type::row_major;
    std::transform(series.template begin<order>(), series.template end<order>(), result.data(),
                   [](auto value) { return static_cast<T>(value); });
    return result;
  }
}

template <std::floating_point T>
[[gnu::noinline]] bool all_finite(std::span<const T> values) {
  // 0 * x is 0 for a finite x and NaN otherwise.
  using batch = detail::batch<T>;
  const std::size_t whole = values.size() - values.size() % batch::size;
  batch zeros(0);
  for (std::size_t i = 0; i < whole; i += batch::size) zeros += batch(0) * batch::load_unaligned(&values[i]);
  T sum = detail::sum_of_lanes(zeros);
  for (std::size_t i = whole; i < values.size(); ++i) sum += 0 * values[i];
  return sum == 0;
}

}  // namespace sayso

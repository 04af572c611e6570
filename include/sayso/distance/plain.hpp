// The distances that have no parameters.
#pragma once

#include <cmath>
#include <concepts>
#include <span>
#include <string_view>

#include "sayso/distance/policy.hpp"

namespace sayso {

namespace detail {

template <std::floating_point T>
T sum_of_squares(std::span<const T> values) {
  const std::size_t whole = values.size() - values.size() % lanes<T>;
  batch<T> sums(0);
  for (std::size_t i = 0; i < whole; i += lanes<T>)
    sums = sums + squared(batch<T>::load_unaligned(&values[i]));
  T rest = 0;
  for (const T value : values.subspan(whole)) rest = rest + squared(value);
  return sum_of_lanes(sums) + rest;
}

}  // namespace detail

/// sum (a_i - b_i)^2
struct squared_euclidean {
  static constexpr std::string_view name = "squared-euclidean";

  static auto term(auto b, auto a) { return squared(b - a); }
};

/// sqrt(sum (a_i - b_i)^2)
struct euclidean {
  static constexpr std::string_view name = "euclidean";

  static auto term(auto b, auto a) { return squared(b - a); }
  static auto finish(auto sum) { return xsimd::sqrt(sum); }
};

/// sum |a_i - b_i|
struct city_block {
  static constexpr std::string_view name = "city-block";

  static auto term(auto b, auto a) { return xsimd::abs(b - a); }
};

/// 1 - a.b: `cosine` for frames that are known to have a length of 1, which are then not copied.
struct unit_cosine {
  static constexpr std::string_view name = "unit-cosine";

  template <class V>
  static product<V> term(V b, V a) {
    return {b, a};
  }

  template <class V>
  static V finish(V sum) {
    return xsimd::max(V(1) - sum, V(0));  // rounding can take the sum past 1
  }
};

/// 1 - a.b / (|a| |b|), from 0 to 2. A frame of zeros costs 1 against any frame.
struct cosine : unit_cosine {
  static constexpr std::string_view name = "cosine";

  template <std::floating_point T>
  static void prepare(std::span<T> frame) {
    const T energy = detail::sum_of_squares<T>(frame);
    const T scale = std::isnormal(energy) ? 1 / std::sqrt(energy) : 0;
    for (T& value : frame) value *= scale;
  }
};

}  // namespace sayso

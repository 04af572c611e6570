// Gaussians straight from the definition, to check the kernels against.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <utility>

#include "sayso/gmm/mixture.hpp"
#include "support/random_series.hpp"

namespace support {

template <class T>
double log_density(const sayso::gaussian_mixture<T>& mixture, std::size_t component,
                   std::span<const T> frame) {
  double sum = 0;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const double offset = double{frame[i]} - mixture.means()(component, i);
    const double variance = mixture.variances()(component, i);
    sum -= (offset * offset / variance + std::log(2 * std::numbers::pi * variance)) / 2;
  }
  return sum;
}

template <class T>
double likelihood(const sayso::gaussian_mixture<T>& mixture, std::span<const T> frame) {
  double sum = 0;
  for (std::size_t k = 0; k < mixture.components(); ++k)
    sum += mixture.weights()[k] * std::exp(log_density(mixture, k, frame));
  return sum;
}

template <class T>
sayso::gaussian_mixture<T> random_mixture(sayso::random_source& random, std::size_t components,
                                          std::size_t features) {
  sayso::mixture_parameters<T> values{
      {}, random_series<T>(random, components, features), sayso::zero_matrix<T>(components, features)};
  for (T& variance : values.variances.storage()) variance = static_cast<T>(random.uniform(0.5, 2));
  for (std::size_t k = 1; k <= components; ++k)
    values.weights.push_back(static_cast<T>(2 * k) / static_cast<T>(components * (components + 1)));
  return sayso::gaussian_mixture<T>(std::move(values));
}

}  // namespace support

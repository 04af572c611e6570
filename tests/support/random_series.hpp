#pragma once

#include <concepts>
#include <cstddef>

#include "sayso/core/matrix.hpp"
#include "sayso/core/random.hpp"

namespace support {

/// Frames x features of standard normal values.
template <std::floating_point T = float>
sayso::matrix<T> random_series(sayso::random_source& random, std::size_t frames, std::size_t features) {
  auto series = sayso::zero_matrix<T>(frames, features);
  for (T& value : series.storage()) value = static_cast<T>(random.normal());
  return series;
}

}  // namespace support

#pragma once

#include <cstddef>
#include <cstdint>

#include "sayso/core/feature_subset.hpp"

namespace support {

/// A sum of pseudo-random terms over a subset's features and pairs of features: free of ties, full of local
/// minima, and in integer arithmetic, so that another language gives the same values.
struct rugged_objective {
  std::uint64_t seed = 0;

  double operator()(const sayso::feature_subset& subset) const {
    double cost = 0;
    for (const std::size_t i : subset)
      for (const std::size_t j : subset)
        if (i <= j) {
          const std::uint64_t key = 7919 * seed + 131 * i + j + 1000;
          cost += static_cast<double>(key * key % 1000003 * key % 1000003) - 500000;
        }
    return cost;
  }
};

}  // namespace support

#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "sayso/core/random.hpp"

namespace support {

/// Normal scores of unit deviation. A positive `grain` rounds them to its multiples, which makes ties.
inline std::vector<double> random_scores(sayso::random_source& random, std::size_t count, double mean,
                                         double grain = 0) {
  std::vector<double> scores(count);
  for (double& score : scores) {
    score = mean + random.normal();
    if (grain > 0) score = grain * std::round(score / grain);
  }
  return scores;
}

}  // namespace support

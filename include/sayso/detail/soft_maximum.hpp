#pragma once

#include <algorithm>
#include <cmath>

namespace sayso::detail {

/// log(exp(a) + exp(b)), which does not overflow.
inline double soft_maximum(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

}  // namespace sayso::detail

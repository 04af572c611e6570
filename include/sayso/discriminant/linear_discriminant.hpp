#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "sayso/core/errors.hpp"

namespace sayso {

/// weights . x + offset
struct linear_discriminant {
  std::vector<double> weights{};
  double offset = 0;

  double operator()(std::span<const double> values) const {
    require(values.size() == weights.size(), "there are ", weights.size(), " weights, but ", values.size(),
            " values");
    return std::inner_product(values.begin(), values.end(), weights.begin(), offset);
  }

  static void fields(auto& self, auto&& visit) {
    visit("weights", self.weights);
    visit("offset", self.offset);
  }
};

}  // namespace sayso

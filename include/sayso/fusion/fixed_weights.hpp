#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "sayso/fusion/policy.hpp"

namespace sayso {

/// Weights that you choose. The parts' scores should share a scale, as normalised scores do.
struct fixed_weights {
  static constexpr std::string_view name = "fixed-weights";
  static constexpr bool needs_trials = false;

  std::vector<double> weights{};  ///< one for each part; none gives the mean of the parts

  [[nodiscard]] linear_fusion fit(const matrix<double>& targets, const matrix<double>& /*others*/) const {
    const std::size_t parts = targets.shape(1);
    if (weights.empty()) return {std::vector(parts, 1 / static_cast<double>(parts))};
    require(weights.size() == parts, "there are ", parts, " parts, but ", weights.size(), " weights");
    require(all_finite<double>(weights), "a weight is NaN or infinite");
    return {weights};
  }

  static void fields(auto& self, auto&& visit) { visit("weights", self.weights); }
};

}  // namespace sayso

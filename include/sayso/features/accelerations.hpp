#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "sayso/features/stages.hpp"

namespace sayso {

/// Appends each feature's `deltas`, and then the deltas of those.
struct deltas_and_accelerations {
  static constexpr std::string_view name = "deltas-and-accelerations";

  deltas slope{};

  bool operator==(const deltas_and_accelerations&) const = default;

  [[nodiscard]] std::size_t dimension(std::size_t width) const { return slope.dimension(width) + width; }

  matrix<float> operator()(const matrix<float>& features) const {
    const std::size_t width = features.shape(1);
    const auto twice = slope(slope(features));  // x, d, d, dd
    auto result = matrix<float>::from_shape({features.shape(0), dimension(width)});
    for (std::size_t t = 0; t < result.shape(0); ++t) {
      const float* const row = row_of(twice, t).data();
      std::copy_n(row + 2 * width, 2 * width, std::copy_n(row, width, row_of(result, t).data()));
    }
    return result;
  }

  static void fields(auto& self, auto&& visit) { visit("slope", self.slope); }
};

}  // namespace sayso

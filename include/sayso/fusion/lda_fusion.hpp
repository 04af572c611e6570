#pragma once

#include <string_view>

#include "sayso/discriminant/fit.hpp"
#include "sayso/fusion/policy.hpp"

namespace sayso {

/// Eq. 8 of Li et al.: Fisher's discriminant of the scores, scaled to put targets at +1 and the others at -1.
struct lda_fusion {
  static constexpr std::string_view name = "lda-fusion";

  [[nodiscard]] linear_fusion fit(const matrix<double>& targets, const matrix<double>& others) const {
    return fit_nda(moments_of(targets), moments_of(others), within_class_scatter{});
  }
};

}  // namespace sayso

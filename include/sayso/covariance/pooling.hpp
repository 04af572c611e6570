// The three matrices that Li et al. compare.
#pragma once

#include <cmath>
#include <string_view>
#include <utility>

#include "sayso/covariance/policy.hpp"

namespace sayso {

/// Fisher's S_W (eq. 2): each vector counts once, so the larger class decides.
struct within_class_scatter {
  static constexpr std::string_view name = "within-class-scatter";

  matrix<double> operator()(const moments& targets, const moments& impostors,
                            const compensation& /*group*/) const {
    auto scatter = targets.covariance;
    for (double& value : scatter.storage()) value *= static_cast<double>(targets.count);
    return weighted_sum(std::move(scatter), impostors.covariance, static_cast<double>(impostors.count));
  }
};

/// R_T + R_I, with no regularisation.
struct unpooled_covariance {
  static constexpr std::string_view name = "unpooled-covariance";

  matrix<double> operator()(const moments& targets, const moments& impostors,
                            const compensation& /*group*/) const {
    return weighted_sum(targets.covariance, impostors.covariance);
  }
};

/// R_T + gamma R_CT + R_I + delta R_CI (eq. 3).
struct pooled_covariance {
  static constexpr std::string_view name = "pooled-covariance";

  double gamma = 1;
  double delta = 1;

  matrix<double> operator()(const moments& targets, const moments& impostors,
                            const compensation& group) const {
    require(gamma >= 0 && delta >= 0 && std::isfinite(gamma + delta),
            "gamma and delta must be finite and not negative, not ", gamma, " and ", delta);
    auto sum = weighted_sum(unpooled_covariance{}(targets, impostors, group), group.within, gamma);
    return weighted_sum(std::move(sum), group.total, delta);
  }

  static void fields(auto& self, auto&& visit) {
    visit("gamma", self.gamma);
    visit("delta", self.delta);
  }
};

}  // namespace sayso

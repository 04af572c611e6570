// Policies that pull a covariance towards a simpler matrix.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string_view>
#include <utility>

#include "sayso/covariance/pooling.hpp"

namespace sayso {
namespace detail {

inline double mean_variance(const matrix<double>& covariance) {
  double trace = 0;
  for (std::size_t i = 0; i < covariance.shape(0); ++i) trace += covariance(i, i);
  return trace / static_cast<double>(covariance.shape(0));
}

inline double sum_of_squares(const matrix<double>& values) {
  return std::inner_product(values.data(), values.data() + values.size(), values.data(), 0.0);
}

}  // namespace detail

/// (1 - amount) R + amount (trace(R) / size) I
inline matrix<double> shrunk(matrix<double> covariance, double amount) {
  require(amount >= 0 && amount <= 1, "shrinkage must be from 0 to 1, not ", amount);
  const double variance = detail::mean_variance(covariance);
  for (double& value : covariance.storage()) value *= 1 - amount;
  for (std::size_t i = 0; i < covariance.shape(0); ++i) covariance(i, i) += amount * variance;
  return covariance;
}

/// The pooled covariance plus `strength` times its mean variance on the diagonal. Never singular, unless
/// zero.
struct ridge_covariance {
  static constexpr std::string_view name = "ridge-covariance";

  double strength = 0.05;
  pooled_covariance pooling{.gamma = 4};  ///< {0, 0} for a ridge on R_T + R_I alone

  matrix<double> operator()(const moments& targets, const moments& impostors,
                            const compensation& group) const {
    require(strength >= 0 && std::isfinite(strength), "a ridge must be finite and not negative, not ",
            strength);
    auto covariance = pooling(targets, impostors, group);
    const double ridge = strength * detail::mean_variance(covariance);
    for (std::size_t i = 0; i < targets.size(); ++i) covariance(i, i) += ridge;
    return covariance;
  }

  static void fields(auto& self, auto&& visit) {
    visit("strength", self.strength);
    visit("pooling", self.pooling);
  }
};

/// The variances of R_T + R_I, as if the features were independent.
struct diagonal_covariance {
  static constexpr std::string_view name = "diagonal-covariance";

  matrix<double> operator()(const moments& targets, const moments& impostors,
                            const compensation& /*group*/) const {
    auto covariance = zero_matrix<double>(targets.size(), targets.size());
    for (std::size_t i = 0; i < targets.size(); ++i)
      covariance(i, i) = targets.covariance(i, i) + impostors.covariance(i, i);
    return covariance;
  }
};

/// The sum of the two classes' covariances, each shrunk by the amount that `Estimate` reads from its data.
template <class Estimate>
struct estimated_shrinkage {
  static constexpr std::string_view name = Estimate::name;

  [[nodiscard]] static double amount(const moments& data) {
    const double variance = detail::mean_variance(data.covariance);
    const double squares = detail::sum_of_squares(data.covariance);
    // The squared distance of R from the multiple of I that it is shrunk towards.
    const double distance = squares - static_cast<double>(data.size()) * variance * variance;
    return distance > 0 ? std::clamp(Estimate::error(data, squares) / distance, 0.0, 1.0) : 1;
  }

  matrix<double> operator()(const moments& targets, const moments& impostors,
                            const compensation& /*group*/) const {
    return weighted_sum(shrunk(targets.covariance, amount(targets)),
                        shrunk(impostors.covariance, amount(impostors)));
  }
};

namespace detail {

struct ledoit_wolf_estimate {
  static constexpr std::string_view name = "ledoit-wolf-shrinkage";

  static double error(const moments& data, double squares) {
    return (data.fourth_moment - squares) / static_cast<double>(data.count);
  }
};

struct oracle_estimate {
  static constexpr std::string_view name = "oas-shrinkage";

  static double error(const moments& data, double squares) {
    const double trace = mean_variance(data.covariance) * static_cast<double>(data.size());
    return (squares + trace * trace) / static_cast<double>(data.count + 1);
  }
};

}  // namespace detail

/// Ledoit and Wolf's estimate, which assumes no distribution.
using ledoit_wolf_shrinkage = estimated_shrinkage<detail::ledoit_wolf_estimate>;

/// Oracle approximating shrinkage, in scikit-learn's form. It assumes Gaussian data.
using oas_shrinkage = estimated_shrinkage<detail::oracle_estimate>;

}  // namespace sayso

// Policies that measure a score in standard deviations of the cohort's scores.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>

#include "sayso/detail/soft_maximum.hpp"
#include "sayso/normalisation/policy.hpp"

namespace sayso {

/// The raw score. Needs no background.
struct no_norm {
  static constexpr std::string_view name = "no-norm";
  static constexpr bool uses_model_side = false;
  static constexpr bool uses_attempt_side = false;

  double operator()(double raw, cohort_scores /*model_side*/, cohort_scores /*attempt_side*/) const {
    return raw;
  }
};

/// Zero normalisation: evens out models that everybody matches well, at no cost per attempt.
struct z_norm {
  static constexpr std::string_view name = "z-norm";
  static constexpr bool uses_model_side = true;
  static constexpr bool uses_attempt_side = false;

  double operator()(double raw, cohort_scores model_side, cohort_scores /*attempt_side*/) const {
    return standardised(raw, model_side);
  }
};

/// Test normalisation: evens out attempts that match everybody badly, as noisy ones do.
struct t_norm {
  static constexpr std::string_view name = "t-norm";
  static constexpr bool uses_model_side = false;
  static constexpr bool uses_attempt_side = true;

  double operator()(double raw, cohort_scores /*model_side*/, cohort_scores attempt_side) const {
    return standardised(raw, attempt_side);
  }
};

/// Symmetric normalisation: the mean of Z and T.
struct s_norm {
  static constexpr std::string_view name = "s-norm";
  static constexpr bool uses_model_side = true;
  static constexpr bool uses_attempt_side = true;

  double operator()(double raw, cohort_scores model_side, cohort_scores attempt_side) const {
    return (standardised(raw, model_side) + standardised(raw, attempt_side)) / 2;
  }
};

/// S-norm over the closest part of the cohort on each side, which tends to share gender and channel.
struct adaptive_s_norm {
  static constexpr std::string_view name = "adaptive-s-norm";
  static constexpr bool uses_model_side = true;
  static constexpr bool uses_attempt_side = true;

  std::size_t closest = 40;

  double operator()(double raw, cohort_scores model_side, cohort_scores attempt_side) const {
    return (standardised(raw, model_side, closest) + standardised(raw, attempt_side, closest)) / 2;
  }

  static void fields(auto& self, auto&& visit) { visit("closest", self.closest); }
};

/// Adaptive S-norm for attempts that may be noisier than the takes. Noise lowers an attempt's score with
/// everyone, so where its side has the lower mean, that mean alone is taken away. The deviations' geometric
/// mean divides. The result z becomes log(1 + exp(z)): how far an attempt falls below the closest of the
/// cohort says more of its channel than of its speaker, and must not outweigh another part's evidence.
struct robust_s_norm {
  static constexpr std::string_view name = "robust-s-norm";
  static constexpr bool uses_model_side = true;
  static constexpr bool uses_attempt_side = true;

  std::size_t closest = 40;

  double operator()(double raw, cohort_scores model_side, cohort_scores attempt_side) const {
    const cohort_spread model = spread_of(model_side, closest);
    const cohort_spread attempt = spread_of(attempt_side, closest);
    const double centre = std::min(attempt.mean, (model.mean + attempt.mean) / 2);
    return detail::soft_maximum((raw - centre) / std::sqrt(model.deviation * attempt.deviation), 0);
  }

  static void fields(auto& self, auto&& visit) { visit("closest", self.closest); }
};

}  // namespace sayso

// Two-class linear and normalised discriminant analysis (Li et al., section 2), on any fixed-length vectors.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "sayso/covariance.hpp"
#include "sayso/detail/linear_algebra.hpp"
#include "sayso/discriminant/linear_discriminant.hpp"

namespace sayso {

/// w = S^-1 (m_T - m_I) (eq. 1), with S from the policy: Fisher's S_W unless told otherwise.
/// A singular S gets its pseudo-inverse. If the means differ only where nothing varies, w is their
/// difference.
template <covariance_policy Covariance = within_class_scatter>
linear_discriminant fit_lda(const moments& targets, const moments& impostors,
                            const Covariance& covariance = {}, const compensation& group = {}) {
  const std::size_t size = targets.size();
  for (const moments* each : {&targets, &impostors})
    require(size > 0 && each->size() == size && each->covariance.shape(0) == size &&
                each->covariance.shape(1) == size,
            "target vectors have ", size, " numbers, and impostor vectors ", impostors.size());
  const matrix<double> within = covariance(targets, impostors, group);
  require(within.shape() == targets.covariance.shape(), "the covariance policy must give a matrix of ", size,
          " by ", size);

  std::vector<double> difference(size);
  for (std::size_t i = 0; i < size; ++i) difference[i] = targets.mean[i] - impostors.mean[i];
  linear_discriminant line{detail::solve_least_norm(within, difference)};
  if (!(line(difference) > 0)) line.weights = std::move(difference);
  return line;
}

/// LDA, scaled and shifted so that the targets' mean scores +1 and the impostors' -1 (eq. 5).
template <covariance_policy Covariance = ridge_covariance>
linear_discriminant fit_nda(const moments& targets, const moments& impostors,
                            const Covariance& covariance = {}, const compensation& group = {}) {
  linear_discriminant line = fit_lda(targets, impostors, covariance, group);
  const double impostor_mean = line(impostors.mean);
  const double distance = line(targets.mean) - impostor_mean;
  require(distance > 0, "targets and impostors have the same mean, so no line separates them");
  for (double& weight : line.weights) weight *= 2 / distance;
  line.offset = -1 - 2 * impostor_mean / distance;
  return line;
}

/// The same two, for one vector a row.
template <expression Targets, expression Impostors, covariance_policy Covariance = within_class_scatter>
linear_discriminant fit_lda(const Targets& targets, const Impostors& impostors,
                            const Covariance& covariance = {}, const compensation& group = {}) {
  return fit_lda(moments_of(to_matrix<double>(targets)), moments_of(to_matrix<double>(impostors)), covariance,
                 group);
}

template <expression Targets, expression Impostors, covariance_policy Covariance = ridge_covariance>
linear_discriminant fit_nda(const Targets& targets, const Impostors& impostors,
                            const Covariance& covariance = {}, const compensation& group = {}) {
  return fit_nda(moments_of(to_matrix<double>(targets)), moments_of(to_matrix<double>(impostors)), covariance,
                 group);
}

}  // namespace sayso

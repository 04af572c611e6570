// The log-likelihood-ratio cost, in bits: 0 is perfect, and 1 is no better than ignoring the recording.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "sayso/detail/soft_maximum.hpp"
#include "sayso/evaluation/roc.hpp"

namespace sayso {

/// (mean over targets of log2(1 + e^-s) + mean over impostors of log2(1 + e^s)) / 2, for scores that are
/// natural-log likelihood ratios. One unscorable target makes it infinite.
inline double cllr(const trial_scores& scores) {
  scores.require_both();
  const auto mean_loss = [](const sorted_scores& side, double sign) {
    double sum = 0;
    for (const double score : side) sum += detail::soft_maximum(sign * score, 0);
    return sum / static_cast<double>(side.size());
  };
  return (mean_loss(scores.targets, -1) + mean_loss(scores.impostors, 1)) / (2 * std::numbers::ln2);
}

/// Cllr after the best monotonic calibration, whose likelihood ratios are the slopes of the ROC's hull.
inline double minimum_cllr(const trial_scores& scores) {
  const auto loss = [](double own, double other) { return own > 0 ? own * std::log2(1 + other / own) : 0; };
  const auto hull = convex_hull(scores);
  double sum = 0;
  for (std::size_t corner = 1; corner < hull.size(); ++corner) {
    const double targets = hull[corner].false_reject - hull[corner - 1].false_reject;
    const double impostors = hull[corner - 1].false_accept - hull[corner].false_accept;
    sum += loss(targets, impostors) + loss(impostors, targets);
  }
  return sum / 2;
}

}  // namespace sayso

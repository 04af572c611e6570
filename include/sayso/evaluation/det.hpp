// The detection error trade-off: the ROC on probit axes, where Gaussian scores give a straight line.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "sayso/evaluation/roc.hpp"

namespace sayso {

/// The x below which a standard normal variable falls with this probability. Infinite at 0 and 1.
inline double probit(double probability) {
  require(probability >= 0 && probability <= 1, "a probability lies between 0 and 1, not ", probability);
  if (probability > 0.5) return -probit(1 - probability);
  if (probability == 0) return -std::numeric_limits<double>::infinity();
  // Newton's method on the log of the distribution function, which is concave, from below the root.
  double x = -std::sqrt(-2 * std::log(probability));
  for (int step = 0; step < 8; ++step) {
    const double below = std::erfc(-x / std::numbers::sqrt2) / 2;
    const double density = std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi);
    x -= std::log(below / probability) * below / density;
  }
  return x;
}

/// The ROC's corners, thinned for drawing: at a corner left out, both rates are within `tolerance` of those
/// at the last one kept, relative to their distance from 0 or 1. A tolerance of 0 keeps them all.
inline std::vector<operating_point> det_points(const trial_scores& scores, double tolerance = 0.02) {
  const auto near = [tolerance](double kept, double rate) {
    return std::abs(rate - kept) <= tolerance * std::min(kept, 1 - kept);
  };
  std::vector<operating_point> points;
  operating_point previous;
  for_each_corner(scores, [&](const operating_point& corner) {
    if (points.empty() || !near(points.back().false_accept, corner.false_accept) ||
        !near(points.back().false_reject, corner.false_reject)) {
      if (!points.empty() && points.back().threshold != previous.threshold) points.push_back(previous);
      points.push_back(corner);
    }
    previous = corner;
  });
  return points;
}

}  // namespace sayso

// The receiver operating characteristic: both error rates at every threshold. A score at or above the
// threshold is accepted.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <vector>

#include "sayso/evaluation/sorted_scores.hpp"

namespace sayso {

/// Shares from 0 to 1.
struct error_rates {
  double false_accept = 0;
  double false_reject = 0;
};

struct operating_point : error_rates {
  double threshold = 0;
};

namespace detail {

inline double share(std::size_t part, std::size_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace detail

inline operating_point error_rates_at(const trial_scores& scores, double threshold) {
  scores.require_both();
  require(!std::isnan(threshold), "the threshold is not a number");
  const auto& [targets, impostors] = scores;
  return {{detail::share(impostors.accepted(threshold).size(), impostors.size()),
           detail::share(targets.size() - targets.accepted(threshold).size(), targets.size())},
          threshold};
}

/// Visits the corners of the curve, from "accept all" to "accept none". Tied scores move together, so they
/// make one slanted segment. If there are unscorable trials, the first corner has the threshold
/// `unscorable_score`: it closes the curve, but no system can work there.
template <std::invocable<const operating_point&> Visit>
void for_each_corner(const trial_scores& scores, Visit&& visit) {
  scores.require_both();
  constexpr double none = std::numeric_limits<double>::infinity();
  const auto& [targets, impostors] = scores;
  const auto at = [](const sorted_scores& side, std::size_t rank) {
    return rank < side.size() ? side[rank] : none;
  };
  std::size_t target = 0;
  std::size_t impostor = 0;
  while (true) {
    const double next_target = at(targets, target);
    const double next_impostor = at(impostors, impostor);
    const double threshold = std::min(next_target, next_impostor);
    visit(operating_point{
        {detail::share(impostors.size() - impostor, impostors.size()), detail::share(target, targets.size())},
        threshold});
    if (threshold == none) return;
    if (next_target == next_impostor || threshold == unscorable_score) {
      while (at(targets, target) == threshold) ++target;
      while (at(impostors, impostor) == threshold) ++impostor;
    } else {
      while (at(targets, target) < next_impostor) ++target;
      while (at(impostors, impostor) < next_target) ++impostor;
    }
  }
}

/// The corners of the curve's convex hull: what can be reached by choosing at random between two thresholds.
inline std::vector<operating_point> convex_hull(const trial_scores& scores) {
  std::vector<operating_point> hull;
  for_each_corner(scores, [&hull](const operating_point& next) {
    for (; hull.size() >= 2; hull.pop_back()) {
      const operating_point& first = hull[hull.size() - 2];
      const operating_point& middle = hull.back();
      if ((middle.false_reject - first.false_reject) * (first.false_accept - next.false_accept) <
          (next.false_reject - first.false_reject) * (first.false_accept - middle.false_accept))
        break;
    }
    hull.push_back(next);
  });
  return hull;
}

}  // namespace sayso

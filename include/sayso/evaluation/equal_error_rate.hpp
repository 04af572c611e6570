#pragma once

#include <vector>

#include "sayso/evaluation/roc.hpp"

namespace sayso {

namespace detail {

/// Where false accepts equal false rejections on a segment that starts with more of the former.
inline double equal_rate_between(const error_rates& from, const error_rates& to) {
  const double rise = to.false_reject - from.false_reject;
  const double fall = from.false_accept - to.false_accept;
  return from.false_reject + rise * (from.false_accept - from.false_reject) / (rise + fall);
}

/// Is shown a curve's corners in order, and keeps the two on either side of the diagonal.
struct diagonal_crossing {
  error_rates before{.false_accept = 1, .false_reject = 0};
  error_rates after = before;

  void operator()(const error_rates& corner) {
    if (after.false_accept <= after.false_reject) return;
    before = after;
    after = corner;
  }

  [[nodiscard]] double rate() const { return equal_rate_between(before, after); }
};

}  // namespace detail

/// The rate, from 0 to 1, at which the ROC with straight lines between its corners has FA = FR.
inline double equal_error_rate(const trial_scores& scores) {
  detail::diagonal_crossing crossing;
  for_each_corner(scores, crossing);
  return crossing.rate();
}

/// The same on the ROC's convex hull. Never above 1/2, nor above `equal_error_rate`.
inline double convex_hull_equal_error_rate(const trial_scores& scores) {
  detail::diagonal_crossing crossing;
  for (const operating_point& corner : convex_hull(scores)) crossing(corner);
  return crossing.rate();
}

}  // namespace sayso

#pragma once

#include <algorithm>
#include <span>

#include "sayso/warping/policy.hpp"

namespace sayso {

/// Whether the steps and the ends treat both series alike. Windows are taken to, up to rounding at their
/// edges.
template <warping_policy Warping>
bool is_symmetric(const Warping& rule) {
  const auto whole = as_warping(rule);
  const auto& steps = decltype(whole)::pattern_type::steps;
  const auto mirrored = [](const step_move& x, const step_move& y) {
    return x.a == y.b && x.b == y.a && x.weight == y.weight;
  };
  const auto has_mirror = [&](const step& x) {
    return std::ranges::any_of(steps, [&](const step& y) {
      return std::ranges::equal(std::span(x.moves).first(x.count), std::span(y.moves).first(y.count),
                                mirrored);
    });
  };
  return whole.ends.a_begin == whole.ends.b_begin && whole.ends.a_end == whole.ends.b_end &&
         std::ranges::all_of(steps, has_mirror);
}

}  // namespace sayso

#pragma once

#include <algorithm>
#include <span>

#include "sayso/warping/policy.hpp"

namespace sayso {

/// Whether warping (b, a) costs the same as (a, b). A window has to say that it is `symmetric`.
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
  constexpr bool window_is_symmetric = requires { requires decltype(whole)::window_type::symmetric; };
  return window_is_symmetric && whole.ends.a_begin == whole.ends.b_begin &&
         whole.ends.a_end == whole.ends.b_end && std::ranges::all_of(steps, has_mirror);
}

}  // namespace sayso

// What a covariance policy is given, and must do.
#pragma once

#include <concepts>

#include "sayso/covariance/moments.hpp"

namespace sayso {

/// Estimates the within-class matrix S that a discriminant inverts: w = S^-1 (m_T - m_I).
///
/// | Expression                          | Result           | Meaning                                    |
/// |-------------------------------------|------------------|--------------------------------------------|
/// | `policy(targets, impostors, group)` | `matrix<double>` | S: symmetric, with no negative eigenvalue  |
///
/// `targets` and `impostors` are `moments` of the same size, and `group` is a `compensation`. The scale of S
/// does not matter. It may be singular: the discriminant then ignores the directions that never vary.
template <class C>
concept covariance_policy =
    std::semiregular<C> && requires(const C& policy, const moments& each_class, const compensation& group) {
      { policy(each_class, each_class, group) } -> std::same_as<matrix<double>>;
    };

}  // namespace sayso

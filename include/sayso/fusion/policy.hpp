// What a fusion policy is given, and must do.
#pragma once

#include <concepts>

#include "sayso/core/matrix.hpp"
#include "sayso/discriminant/linear_discriminant.hpp"

namespace sayso {

/// A weighted sum of the parts' scores, plus an offset.
using linear_fusion = linear_discriminant;

/// | Expression                    | Result          | Meaning                                           |
/// |-------------------------------|-----------------|---------------------------------------------------|
/// | `fusion.fit(targets, others)` | `linear_fusion` | from scores with one row a trial, one column a part |
/// | `F::needs_trials`, optional   | bool            | if false, both tables may have no rows            |
template <class F>
concept fusion_policy = std::semiregular<F> && requires(const F& fusion, const matrix<double>& scores) {
  { fusion.fit(scores, scores) } -> std::same_as<linear_fusion>;
};

}  // namespace sayso

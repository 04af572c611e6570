// expect: required expression .*uses_attempt_side.* is invalid
#include "sayso/normalisation/policy.hpp"

struct forgets_a_side {
  static constexpr bool uses_model_side = true;
  double operator()(double raw, sayso::cohort_scores, sayso::cohort_scores) const { return raw; }
};

static_assert(sayso::normalisation_policy<forgets_a_side>);

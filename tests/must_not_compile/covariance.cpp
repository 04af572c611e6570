// expect: required expression 'policy\(each_class, each_class, group\)' is invalid
#include "sayso/covariance/policy.hpp"

struct forgets_the_group {
  sayso::matrix<double> operator()(const sayso::moments& targets, const sayso::moments&) const {
    return targets.covariance;
  }
};

static_assert(sayso::covariance_policy<forgets_the_group>);

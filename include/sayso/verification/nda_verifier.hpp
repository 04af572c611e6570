#pragma once

#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/scorers/nda_scorer.hpp"

namespace sayso {

/// Eq. 5 already puts all speakers on one scale, so there is no cohort.
template <covariance_policy Covariance = ridge_covariance, feature_extractor FrontEnd = lpc_front_end>
using nda_verifier = basic_verifier<nda_scorer<Covariance, FrontEnd>>;

}  // namespace sayso

#pragma once

#include "sayso/verification/adaptors/normalised.hpp"
#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/scorers/dtw_scorer.hpp"

namespace sayso {

template <distance_policy Distance = weighted_euclidean, warping_policy Warping = slanted_band,
          normalisation_policy Norm = adaptive_s_norm, feature_extractor FrontEnd = lpc_front_end>
using dtw_verifier = basic_verifier<normalised<dtw_scorer<Distance, Warping, FrontEnd>, Norm>>;

}  // namespace sayso

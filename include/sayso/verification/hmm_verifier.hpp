#pragma once

#include "sayso/verification/adaptors/normalised.hpp"
#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/scorers/hmm_scorer.hpp"

namespace sayso {

template <normalisation_policy Norm = cohort_norm, feature_extractor FrontEnd = mel_front_end>
using hmm_verifier = basic_verifier<normalised<hmm_scorer<FrontEnd>, Norm>>;

}  // namespace sayso

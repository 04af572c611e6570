#pragma once

#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/hmm_scorer.hpp"
#include "sayso/verification/normalised.hpp"

namespace sayso {

template <normalisation_policy Norm = cohort_norm, feature_extractor FrontEnd = mel_front_end>
using hmm_verifier = basic_verifier<normalised<hmm_scorer<FrontEnd>, Norm>>;

}  // namespace sayso

#pragma once

#include "sayso/fusion/lda_fusion.hpp"
#include "sayso/verification/adaptors/voice_only.hpp"
#include "sayso/verification/hmm_verifier.hpp"
#include "sayso/verification/hybrid_verifier.hpp"
#include "sayso/verification/nda_verifier.hpp"

namespace sayso {

/// The hybrid of Li et al.: cohort-normalised HMMs and NDA, fused by LDA. The HMMs check the words.
template <fusion_policy Fusion = lda_fusion>
using hmm_nda_verifier = hybrid_verifier<Fusion, hmm_verifier<>, voice_only<nda_scorer<>>>;

}  // namespace sayso

// One verifier made of all kinds of scorer, so that a costly build covers them at once.
#pragma once

#include "sayso/verification/dtw_verifier.hpp"
#include "sayso/verification/hmm_nda_verifier.hpp"

namespace support {

using every_scorer = sayso::hybrid_verifier<sayso::lda_fusion, sayso::dtw_verifier<>, sayso::hmm_verifier<>,
                                            sayso::nda_verifier<>>;

}  // namespace support

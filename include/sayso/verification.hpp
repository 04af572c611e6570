// Every verifier, and what is done with one. A single verifier's own header compiles faster.
#pragma once

#include "sayso/verification/built_in_options.hpp"
#include "sayso/verification/default_verifier.hpp"
#include "sayso/verification/dtw_verifier.hpp"
#include "sayso/verification/hmm_nda_verifier.hpp"
#include "sayso/verification/hmm_verifier.hpp"
#include "sayso/verification/hybrid_verifier.hpp"
#include "sayso/verification/identify.hpp"
#include "sayso/verification/listener.hpp"
#include "sayso/verification/nda_verifier.hpp"
#include "sayso/verification/review.hpp"

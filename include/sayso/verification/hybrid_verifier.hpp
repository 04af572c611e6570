#pragma once

#include "sayso/verification/adaptors/fused.hpp"
#include "sayso/verification/basic_verifier.hpp"

namespace sayso {

/// Fuses any verifiers or scorers, and is a verifier itself. Only the fused score is calibrated.
template <fusion_policy Fusion, scorer... Parts>
using hybrid_verifier = basic_verifier<fused<Fusion, typename scorer_of<Parts>::type...>>;

}  // namespace sayso

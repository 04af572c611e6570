// Front ends: from audio to frames of features.
#pragma once

#include "sayso/features/accelerations.hpp"
#include "sayso/features/cepstra.hpp"
#include "sayso/features/either_cepstra.hpp"
#include "sayso/features/extractor.hpp"
#include "sayso/features/filter_cepstra.hpp"
#include "sayso/features/filter_energies.hpp"
#include "sayso/features/front_end.hpp"
#include "sayso/features/lpc_cepstra.hpp"
#include "sayso/features/phrase_front_end.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/features/stages.hpp"
#include "sayso/features/voice_front_end.hpp"

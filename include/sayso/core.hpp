// Arrays, recordings, errors and execution: the vocabulary of every other layer.
#pragma once

#include "sayso/core/audio.hpp"
#include "sayso/core/errors.hpp"
#include "sayso/core/execution.hpp"
#include "sayso/core/feature_subset.hpp"
#include "sayso/core/fingerprint.hpp"
#include "sayso/core/frozen.hpp"
#include "sayso/core/grouping.hpp"
#include "sayso/core/matrix.hpp"
#include "sayso/core/random.hpp"
#include "sayso/core/stored.hpp"
#include "sayso/core/utterance.hpp"
#include "sayso/core/workspace.hpp"

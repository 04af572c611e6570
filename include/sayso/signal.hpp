// Work on samples: framing, spectra, linear prediction, finding speech and augmentation.
#pragma once

#include "sayso/signal/augmentation.hpp"
#include "sayso/signal/bandwidth.hpp"
#include "sayso/signal/endpointing.hpp"
#include "sayso/signal/filters.hpp"
#include "sayso/signal/framing.hpp"
#include "sayso/signal/levels.hpp"
#include "sayso/signal/linear_prediction.hpp"
#include "sayso/signal/spectrum.hpp"
#include "sayso/signal/take_quality.hpp"
#include "sayso/signal/utterance_detector.hpp"

// Warping policies: step patterns, windows and relaxed ends.
#pragma once

#include "sayso/warping/policy.hpp"
#include "sayso/warping/step.hpp"
#include "sayso/warping/step_patterns.hpp"
#include "sayso/warping/symmetry.hpp"
#include "sayso/warping/windows.hpp"

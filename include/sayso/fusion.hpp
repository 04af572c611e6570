// Fusion policies: how the scores of several verifiers become one.
#pragma once

#include "sayso/fusion/fixed_weights.hpp"
#include "sayso/fusion/lda_fusion.hpp"
#include "sayso/fusion/logistic_fusion.hpp"
#include "sayso/fusion/policy.hpp"

// Score normalisation policies.
#pragma once

#include "sayso/normalisation/cohort_norm.hpp"
#include "sayso/normalisation/policy.hpp"
#include "sayso/normalisation/standard_scores.hpp"

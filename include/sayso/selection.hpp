// Feature selection for verifiers: criteria, the trials that they are measured on, and the whole procedure.
#pragma once

#include "sayso/search.hpp"
#include "sayso/selection/criteria.hpp"
#include "sayso/selection/dtw_matcher.hpp"
#include "sayso/selection/fixed_alignment_matcher.hpp"
#include "sayso/selection/matcher.hpp"
#include "sayso/selection/objective.hpp"
#include "sayso/selection/plan.hpp"
#include "sayso/selection/scorer_matcher.hpp"
#include "sayso/selection/select.hpp"
#include "sayso/selection/trials.hpp"

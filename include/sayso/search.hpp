// Subset search policies, over any "subset -> cost" objective.
#pragma once

#include "sayso/search/exhaustive.hpp"
#include "sayso/search/floating.hpp"
#include "sayso/search/objective.hpp"
#include "sayso/search/policy.hpp"
#include "sayso/search/result.hpp"
#include "sayso/search/sequential.hpp"
#include "sayso/search/state.hpp"

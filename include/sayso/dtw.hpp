// Dynamic time warping, with its distance and warping policies.
#pragma once

#include "sayso/distance.hpp"
#include "sayso/dtw/averaging.hpp"
#include "sayso/dtw/dtw.hpp"
#include "sayso/dtw/result.hpp"
#include "sayso/dtw/series_set.hpp"
#include "sayso/dtw/subset_distances.hpp"
#include "sayso/warping.hpp"

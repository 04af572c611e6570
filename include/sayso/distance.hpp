// Distance policies: the cost of a pair of frames.
#pragma once

#include "sayso/distance/mahalanobis.hpp"
#include "sayso/distance/plain.hpp"
#include "sayso/distance/policy.hpp"
#include "sayso/distance/weighted_euclidean.hpp"

// Covariance policies: how a discriminant estimates the matrix that it inverts.
#pragma once

#include "sayso/covariance/moments.hpp"
#include "sayso/covariance/nuisance_directions.hpp"
#include "sayso/covariance/policy.hpp"
#include "sayso/covariance/pooling.hpp"
#include "sayso/covariance/shrinkage.hpp"
#include "sayso/covariance/whitening.hpp"

// Gaussian mixtures with diagonal covariances.
#pragma once

#include "sayso/gmm/kernels.hpp"
#include "sayso/gmm/mixture.hpp"
#include "sayso/gmm/statistics.hpp"
#include "sayso/gmm/train.hpp"
#include "sayso/gmm/update.hpp"

// Linear and normalised discriminant analysis.
#pragma once

#include "sayso/discriminant/fit.hpp"
#include "sayso/discriminant/linear_discriminant.hpp"

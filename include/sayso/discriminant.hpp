// Linear and normalised discriminant analysis, and a small perceptron.
#pragma once

#include "sayso/discriminant/fit.hpp"
#include "sayso/discriminant/linear_discriminant.hpp"
#include "sayso/discriminant/perceptron.hpp"

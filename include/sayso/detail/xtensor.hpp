// The only door to xtensor, whose headers moved into folders in 0.26.
#pragma once

#include "sayso/detail/simd.hpp"  // first, since xtensor may include xsimd without our pragma

#if __has_include(<xtensor/containers/xtensor.hpp>)
#include <xtensor/containers/xtensor.hpp>
#else
#include <xtensor/xtensor.hpp>
#endif

// What crosses between the program and its engines. It uses none of sayso's types, whose layout may depend
// on the instruction set.
#pragma once

#include <cstddef>
#include <span>

struct match {
  double cost;
  std::size_t lanes;
};

/// The DTW cost of two series of single values.
using engine = match(std::span<const float> a, std::span<const float> b);

extern "C" engine baseline_engine, avx2_engine, avx512_engine;

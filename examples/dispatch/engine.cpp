// Compiled once for each instruction set, with ENGINE defined as that copy's name.
#include "engine.hpp"

#include "sayso/dtw.hpp"

match ENGINE(std::span<const float> a, std::span<const float> b) {
  const sayso::frames_view<float> first(a.data(), a.size(), 1), second(b.data(), b.size(), 1);
  return {sayso::dtw<>().distance(first, second).raw, xsimd::batch<float>::size};
}

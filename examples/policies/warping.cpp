// A new step pattern and a new window.
#include <array>
#include <cstddef>
#include <iostream>
#include <string_view>

#include "sayso/dtw.hpp"

/// Each frame of a is used once, and b may wait but never skips.
struct stretch_only {
  static constexpr std::string_view name = "stretch-only";
  static constexpr std::array steps{sayso::step{{.a = 1, .b = 1}}, sayso::step{{.a = 1, .b = 0}}};
};

/// b is never ahead of a.
struct causal {
  static constexpr std::string_view name = "causal";

  static sayso::frame_range allowed(std::ptrdiff_t i, std::ptrdiff_t /*n*/, std::ptrdiff_t /*m*/) {
    return {.begin = 0, .end = i + 1};
  }
};

int main() {
  const sayso::dtw<sayso::city_block, sayso::warping<stretch_only, causal>> warp;
  const sayso::vector<float> slow{1, 1, 4, 4, 5, 9};
  const sayso::vector<float> quick{1, 4, 9};
  const sayso::warp_cost cost = warp.distance(slow, quick);
  std::cout << "raw " << cost.raw << ", normalised " << cost.normalised << '\n';
  return cost.raw == 1 && !warp.distance(quick, slow).found() ? 0 : 1;
}

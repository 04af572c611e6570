// One x86-64 binary that runs on any processor, and uses the widest vectors that it finds there.
// CMakeLists.txt has the half of the trick that keeps the engines apart.
#include <iostream>
#include <vector>

#include "engine.hpp"

engine* best_engine() {
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) return avx512_engine;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return avx2_engine;
  return baseline_engine;
}

int main() {
  // The second series is the first, slowed down, with one value off by 3.
  const std::vector<float> a{0, 10, 20, 10, 0}, b{0, 10, 10, 20, 23, 10, 0};
  const match best = best_engine()(a, b), baseline = baseline_engine(a, b);
  std::cout << "cost " << best.cost << " with " << best.lanes << " lanes, " << baseline.cost << " with "
            << baseline.lanes << '\n';
  return best.cost == 9 && baseline.cost == 9 ? 0 : 1;
}

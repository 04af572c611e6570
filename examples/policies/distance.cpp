// A new distance policy: quadratic for small differences and linear for large ones, so outliers matter less.
#include <iostream>
#include <string_view>

#include "sayso/dtw.hpp"

struct huber {
  static constexpr std::string_view name = "huber";

  template <class V>
  static V term(V b, V a) {
    const V size = xsimd::abs(b - a);
    const V capped = xsimd::min(size, V(1));
    return capped * (size + size - capped);
  }
};

int main() {
  const sayso::vector<float> clean{0, 1, 2, 3};
  const sayso::vector<float> clicked{0, 1, 2, 13};
  const double robust = sayso::dtw<huber>{}.distance(clean, clicked).raw;
  const double plain = sayso::dtw<sayso::squared_euclidean>{}.distance(clean, clicked).raw;
  std::cout << "the click costs " << robust << " against " << plain << '\n';
  return robust == 19 + 1 && plain == 100 + 1 ? 0 : 1;
}

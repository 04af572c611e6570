// expect: term_takes_batches
#include "sayso/dtw.hpp"

struct scalars_only {
  static constexpr std::string_view name = "scalars-only";

  template <std::floating_point T>
  static T term(T b, T a) {
    return (b - a) * (b - a);
  }
};

int main() { const sayso::dtw<scalars_only> warp; }

// expect: every_step_is_valid
#include "sayso/warping.hpp"

struct stands_still {
  static constexpr std::string_view name = "stands-still";
  static constexpr std::array steps{sayso::step{{1, 1, 1}}, sayso::step{{0, 0, 1}}};
};

int main() { const sayso::warping<stands_still> rule; }

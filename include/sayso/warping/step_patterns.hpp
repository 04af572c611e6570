// The usual step patterns. A move is {frames of a, frames of b, weight}.
#pragma once

#include <array>
#include <string_view>

#include "sayso/warping/step.hpp"

namespace sayso {

/// Every cell on the path counts once, which favours the diagonal.
struct symmetric1 {
  static constexpr std::string_view name = "symmetric1";
  static constexpr std::array steps{step{{1, 1, 1}}, step{{0, 1, 1}}, step{{1, 0, 1}}};
};

/// A diagonal move counts twice, so all paths have the same total weight.
struct symmetric2 {
  static constexpr std::string_view name = "symmetric2";
  static constexpr std::array steps{step{{1, 1, 2}}, step{{0, 1, 1}}, step{{1, 0, 1}}};
};

/// Every frame of a is used once; b advances by 0, 1 or 2 frames.
struct asymmetric {
  static constexpr std::string_view name = "asymmetric";
  static constexpr std::array steps{step{{1, 1, 1}}, step{{1, 2, 1}}, step{{1, 0, 1}}};
};

/// As `asymmetric`, but b never waits twice in a row: slopes from 1/2 to 2.
struct itakura {
  static constexpr std::string_view name = "itakura";
  static constexpr std::array steps{step{{1, 1, 1}}, step{{1, 2, 1}}, step{{1, 1, 1}, {1, 0, 1}},
                                    step{{1, 2, 1}, {1, 0, 1}}};
};

/// Sakoe and Chiba's slope constraint P = 1/2: slopes from 1/3 to 3.
struct symmetric_p05 {
  static constexpr std::string_view name = "symmetric-p05";
  static constexpr std::array steps{step{{1, 1, 2}}, step{{1, 1, 2}, {0, 1, 1}}, step{{1, 1, 2}, {1, 0, 1}},
                                    step{{1, 1, 2}, {0, 1, 1}, {0, 1, 1}},
                                    step{{1, 1, 2}, {1, 0, 1}, {1, 0, 1}}};
};

/// P = 1: slopes from 1/2 to 2.
struct symmetric_p1 {
  static constexpr std::string_view name = "symmetric-p1";
  static constexpr std::array steps{step{{1, 1, 2}}, step{{1, 1, 2}, {0, 1, 1}}, step{{1, 1, 2}, {1, 0, 1}}};
};

/// P = 2: slopes from 2/3 to 3/2.
struct symmetric_p2 {
  static constexpr std::string_view name = "symmetric-p2";
  static constexpr std::array steps{step{{1, 1, 2}}, step{{1, 1, 2}, {1, 1, 2}, {0, 1, 1}},
                                    step{{1, 1, 2}, {1, 1, 2}, {1, 0, 1}}};
};

/// The same three constraints, weighted so that every frame of a counts once.
struct asymmetric_p05 {
  static constexpr std::string_view name = "asymmetric-p05";
  static constexpr std::array steps{
      step{{1, 1, 1}}, step{{1, 1, 0.5}, {0, 1, 0.5}}, step{{1, 1, 1}, {1, 0, 1}},
      step{{1, 1, 1.0 / 3}, {0, 1, 1.0 / 3}, {0, 1, 1.0 / 3}}, step{{1, 1, 1}, {1, 0, 1}, {1, 0, 1}}};
};

struct asymmetric_p1 {
  static constexpr std::string_view name = "asymmetric-p1";
  static constexpr std::array steps{step{{1, 1, 1}}, step{{1, 1, 0.5}, {0, 1, 0.5}},
                                    step{{1, 1, 1}, {1, 0, 1}}};
};

struct asymmetric_p2 {
  static constexpr std::string_view name = "asymmetric-p2";
  static constexpr std::array steps{step{{1, 1, 1}}, step{{1, 1, 2.0 / 3}, {1, 1, 2.0 / 3}, {0, 1, 2.0 / 3}},
                                    step{{1, 1, 1}, {1, 1, 1}, {1, 0, 1}}};
};

}  // namespace sayso

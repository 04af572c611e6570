// The scorer of `--system dtw`, which `train` and `select` must agree on.
#pragma once

#include <optional>
#include <utility>

#include "sayso/verification/scorers/dtw_scorer.hpp"

namespace cli {

inline sayso::dtw_scorer<>::options dtw_system_options(std::optional<sayso::feature_subset> features = {}) {
  return {.front_end = sayso::pandit_front_end(), .features = std::move(features)};
}

}  // namespace cli

#include "sayso/evaluation.hpp"

#include <cstddef>
#include <vector>

#include "export.hpp"

SAYSO_EXPORT equal_error_rate(const double* scores, const bool* is_target, std::size_t count) {
  std::vector<double> targets;
  std::vector<double> impostors;
  for (std::size_t trial = 0; trial < count; ++trial)
    (is_target[trial] ? targets : impostors).push_back(scores[trial]);
  return sayso::equal_error_rate({std::move(targets), std::move(impostors)});
}

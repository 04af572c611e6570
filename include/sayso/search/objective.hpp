// What a search minimises. It knows nothing of speech.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/core/feature_subset.hpp"

namespace sayso {

/// Lower is better. Error counts often tie, so a second, smoother figure may decide between equal values.
struct subset_cost {
  double value = 0;
  double tie_break = 0;

  subset_cost() = default;
  subset_cost(double cost, double smooth_cost = 0) : value(cost), tie_break(smooth_cost) {}

  friend auto operator<=>(const subset_cost&, const subset_cost&) = default;
};

/// The subset without `feature` if it has it, and with it otherwise.
inline feature_subset toggled(const feature_subset& subset, std::size_t feature) {
  return subset.contains(feature) ? subset.without(feature) : subset.with(feature);
}

/// The indices, as in "0 3 17".
inline std::string to_string(const feature_subset& subset) {
  std::string text;
  for (const std::size_t feature : subset) text += message(text.empty() ? "" : " ", feature);
  return text;
}

/// `objective(subset)` is a finite double or `subset_cost`. The subset is never empty. Calls may be
/// concurrent.
template <class F>
concept subset_objective = requires(const F& objective, const feature_subset& subset) {
  { objective(subset) } -> std::convertible_to<subset_cost>;
};

/// An objective that can share work among the candidates of one step. `costs_of_step(base, features,
/// context)` gives the cost of `toggled(base, feature)` for each feature. They are all in `base`, or none is.
template <class F>
concept step_objective =
    subset_objective<F> && requires(const F& objective, const feature_subset& base,
                                    std::span<const std::size_t> features, const execution& context) {
      { objective.costs_of_step(base, features, context) } -> std::same_as<std::vector<subset_cost>>;
    };

template <subset_objective F>
std::vector<subset_cost> costs_of_step(const F& objective, const feature_subset& base,
                                       std::span<const std::size_t> features, const execution& context) {
  if constexpr (step_objective<F>)
    return objective.costs_of_step(base, features, context);
  else
    return context.map("candidates", features.size(), [&](std::size_t index) -> subset_cost {
      return objective(toggled(base, features[index]));
    });
}

}  // namespace sayso

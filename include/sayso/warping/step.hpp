// What a step pattern is: compile-time data that one recurrence reads.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>

#include "sayso/core/stored.hpp"

namespace sayso {

/// Advances `a` frames in the first series and `b` in the second, and pays `weight` times the cost there.
struct step_move {
  int a = 0;
  int b = 0;
  double weight = 1;
};

/// One way to extend a path: a few moves, taken together.
struct step {
  static constexpr int max_moves = 4;

  std::array<step_move, max_moves> moves{};
  std::size_t count = 0;
  step_move total{0, 0, 0};

  constexpr step(std::initializer_list<step_move> sequence) {
    for (const step_move& each : sequence) {
      moves.at(count++) = each;
      total = {total.a + each.a, total.b + each.b, total.weight + each.weight};
    }
  }

  [[nodiscard]] constexpr const step_move& last() const { return moves.at(count - 1); }

  /// Every move goes forward at a positive weight, and the whole is short enough to be held in registers.
  [[nodiscard]] constexpr bool valid() const {
    for (std::size_t k = 0; k < count; ++k)
      if (const step_move& each = moves.at(k);
          each.a < 0 || each.b < 0 || each.a + each.b == 0 || each.weight <= 0)
        return false;
    return count > 0 && total.a <= 4 && total.a + total.b <= 5;
  }
};

template <class S>
concept every_step_is_valid = !S::steps.empty() && std::ranges::all_of(S::steps, &step::valid);

/// | Expression | Result                     | Meaning                                            |
/// |------------|----------------------------|----------------------------------------------------|
/// | `S::name`  | string_view                | stored in model files                              |
/// | `S::steps` | constexpr `array<step, N>` | each `valid()`; of equal steps, the first is taken |
template <class S>
concept step_pattern =
    has_name<S> && std::same_as<typename decltype(S::steps)::value_type, step> && every_step_is_valid<S>;

/// Every step's weights add up to the frames that it advances in this series (`&step_move::a` or `b`).
template <step_pattern S>
constexpr bool weighs_frames_of(int step_move::*series) {
  return std::ranges::all_of(S::steps, [series](const step& each) {
    const double excess = each.total.weight - each.total.*series;
    return -1e-9 < excess && excess < 1e-9;
  });
}

/// What the raw cost of a path over so many frames is divided by: the frames of one series if the pattern's
/// weights add up to that, and otherwise the frames of both.
template <step_pattern S>
constexpr std::size_t normaliser(std::size_t a_frames, std::size_t b_frames) {
  constexpr bool by_a = weighs_frames_of<S>(&step_move::a);
  constexpr bool by_b = weighs_frames_of<S>(&step_move::b);
  return std::max<std::size_t>(by_a ? a_frames : by_b ? b_frames : a_frames + b_frames, 1);
}

}  // namespace sayso

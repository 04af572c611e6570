#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace sayso {

/// A take that is `silent` or `unusable` cannot be enrolled. The others can, but make a worse model.
enum class take_fault { silent, unusable, too_short, clipped, noisy, unlike_the_others };

constexpr std::string_view name_of(take_fault fault) {
  return std::array<std::string_view, 6>{"silent",  "unusable", "too-short",
                                         "clipped", "noisy",    "unlike-the-others"}
      .at(static_cast<std::size_t>(fault));
}

struct take_remark {
  std::size_t take = 0;  ///< counted from 0
  take_fault fault = take_fault::unusable;
  std::string explanation;

  [[nodiscard]] bool prevents_enrolment() const {
    return fault == take_fault::silent || fault == take_fault::unusable;
  }
};

}  // namespace sayso

#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sayso/core/errors.hpp"

namespace sayso {

enum class decision { accept, reject, unscorable };

constexpr std::string_view name_of(decision outcome) {
  return std::array<std::string_view, 3>{"accept", "reject", "unscorable"}.at(
      static_cast<std::size_t>(outcome));
}

/// The answer to one attempt. Scores are natural-log likelihood ratios, except under the threshold rules that
/// use the takes, where they are the scorer's own.
struct verdict {
  static constexpr double no_score = -std::numeric_limits<double>::infinity();

  decision outcome = decision::unscorable;
  double score = no_score;  ///< reflects both the speaker and the phrase
  double threshold = -no_score;
  double speaker_score = no_score;
  std::optional<double> phrase_score{};
  bool extrapolated = false;    ///< the background was too small to measure the false-accept rate asked for
  bool cut_off = false;         ///< the recording stops before the phrase could have ended, so it is rejected
  std::optional<reason> why{};  ///< set when unscorable
  std::string explanation{};

  static verdict unscorable(const unusable_input& error) {
    return {.why = error.why(), .explanation = error.what()};
  }

  [[nodiscard]] bool accepted() const { return outcome == decision::accept; }
};

struct identification {
  std::optional<std::size_t> speaker;  ///< the best accepted speaker; empty for "none of them"
  std::vector<verdict> verdicts;       ///< one for each speaker
};

}  // namespace sayso

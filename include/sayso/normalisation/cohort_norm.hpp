#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sayso/normalisation/policy.hpp"

namespace sayso {

/// Cohort normalisation, as in section 3.2 of Li et al. The claimant's cohort is the `size` background
/// speakers whose best take scores highest on the claimed model. The result is the raw score less the
/// attempt's mean score on their models.
struct cohort_norm {
  static constexpr std::string_view name = "cohort-norm";
  static constexpr bool uses_model_side = true;
  static constexpr bool uses_attempt_side = true;
  static constexpr std::size_t max_size = 256;

  std::size_t size = 5;

  double operator()(double raw, cohort_scores model_side, cohort_scores attempt_side) const {
    require(size >= 1 && size <= max_size, "a cohort has 1 to ", max_size, " speakers, not ", size);
    std::array<std::uint32_t, max_size> members{};
    std::size_t chosen = 0;
    double sum = 0;
    double count = 0;
    for (const auto& close : model_side) {
      if (std::count(members.data(), members.data() + chosen, close.speaker) > 0) continue;
      const double before = count;
      for (const auto& each : attempt_side) {
        if (each.speaker != close.speaker) continue;
        sum += each.score;
        ++count;
      }
      if (count > before)
        members.at(chosen++) = close.speaker;  // one who cannot score the attempt is passed over
      if (chosen == size) break;
    }
    if (chosen == 0)
      throw unusable_input(reason::unknown_word, "no cohort speaker has a model of these words");
    return raw - sum / count;
  }

  static void fields(auto& self, auto&& visit) { visit("size", self.size); }
};

}  // namespace sayso

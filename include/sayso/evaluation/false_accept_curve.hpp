#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

#include "sayso/core/errors.hpp"

namespace sayso {

inline void require_rate(double rate) {
  require(rate > 0 && rate < 1, "a false-accept rate lies between 0 and 1 (0.01 is 1%), not ", rate);
}

/// The threshold for any false-accept rate, from a few quantiles of impostor scores.
/// Level k is the score that a share 10^(-k / 10) of the impostors exceed.
class false_accept_curve {
 public:
  /// A level rests on at least this many impostors above it.
  static constexpr double least_errors = 5;
  static constexpr std::size_t least_scores = 20;
  static constexpr int levels_a_decade = 10;

  explicit false_accept_curve(std::vector<double> levels) : levels_(std::move(levels)) {
    require(levels_.size() >= 2 && std::ranges::is_sorted(levels_) &&
                std::ranges::all_of(levels_, [](double level) { return std::isfinite(level); }),
            "a false-accept curve needs at least 2 finite, rising levels");
  }

  static false_accept_curve fit(std::vector<double> impostor_scores) {
    require(impostor_scores.size() >= least_scores, "a threshold needs at least ", least_scores,
            " impostor scores, not ", impostor_scores.size());
    std::sort(impostor_scores.begin(), impostor_scores.end());
    const auto from_top = [&](std::size_t rank) {
      return impostor_scores[impostor_scores.size() - 1 - rank];
    };

    std::vector<double> levels{impostor_scores.front()};
    const auto errors_at = [&](std::size_t level) {
      return rate_at(level) * static_cast<double>(impostor_scores.size());
    };
    while (errors_at(levels.size()) >= least_errors) {
      const double rank = errors_at(levels.size()) - 0.5;  // k errors: halfway between scores k - 1 and k
      const auto above = static_cast<std::size_t>(rank);
      levels.push_back(std::lerp(from_top(above), from_top(above + 1), rank - std::floor(rank)));
    }
    return false_accept_curve(std::move(levels));
  }

  /// Accept scores at or above this. Below `lowest_measured_rate()` the last decade's slope is continued:
  /// an exponential tail, which is stricter than a Gaussian one.
  [[nodiscard]] double threshold(double rate) const {
    require_rate(rate);
    const double position = -levels_a_decade * std::log10(rate);
    const std::size_t upper = std::min(static_cast<std::size_t>(position) + 1, levels_.size() - 1);
    const std::size_t stride =
        position > static_cast<double>(upper) ? std::min<std::size_t>(levels_a_decade, upper) : 1;
    const double slope = (levels_[upper] - levels_[upper - stride]) / static_cast<double>(stride);
    const double level = levels_[upper] + slope * (position - static_cast<double>(upper));
    return std::nextafter(level, std::numeric_limits<double>::infinity());  // impostors tied at it stay out
  }

  [[nodiscard]] double lowest_measured_rate() const { return rate_at(levels_.size() - 1); }
  [[nodiscard]] const std::vector<double>& parameters() const { return levels_; }

 private:
  static double rate_at(std::size_t level) {
    return std::pow(10, -static_cast<double>(level) / levels_a_decade);
  }

  std::vector<double> levels_;
};

}  // namespace sayso

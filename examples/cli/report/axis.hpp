// From values to positions and tick marks.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sayso/evaluation/det.hpp"

namespace cli::report {

enum class scale {
  linear,
  counts,   ///< linear, with ticks at whole numbers only
  percent,  ///< linear, for shares from 0 to 1
  probit,   ///< for shares; give both ends
};

struct axis {
  std::string title;
  scale kind = scale::linear;
  std::optional<double> low{};  ///< an end that is not given is a round number just beyond the data
  std::optional<double> high{};
};

/// An axis that is fitted to its data and laid between two pixel positions.
class placed_axis {
 public:
  placed_axis(const axis& wanted, std::span<const double> values, double from_pixel, double to_pixel)
      : kind_(wanted.kind), from_pixel_(from_pixel), to_pixel_(to_pixel) {
    const auto [least, most] = values.empty() ? std::ranges::minmax({0.0, 1.0}) : std::ranges::minmax(values);
    low_ = wanted.low.value_or(least);
    high_ = wanted.high.value_or(most);
    if (!(high_ > low_)) high_ = low_ + std::max(std::abs(low_) / 10, kind_ == scale::percent ? 0.05 : 1);
    const double rough = (high_ - low_) * pixels_a_tick / std::abs(to_pixel - from_pixel);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    step_ = decade * (rough > 5 * decade ? 10 : rough > 2 * decade ? 5 : rough > decade ? 2 : 1);
    if (kind_ == scale::counts) step_ = std::max(step_, 1.0);
    if (!wanted.low) low_ = step_ * std::floor(low_ / step_);
    if (!wanted.high) high_ = step_ * std::ceil(high_ / step_);
  }

  /// A value beyond an end is drawn at that end.
  [[nodiscard]] double pixel(double value) const {
    const double share =
        (warped(std::clamp(value, low_, high_)) - warped(low_)) / (warped(high_) - warped(low_));
    return std::round(10 * std::lerp(from_pixel_, to_pixel_, share)) / 10;
  }

  [[nodiscard]] bool contains(double value) const { return value >= low_ && value <= high_; }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> result;
    if (kind_ == scale::probit) {
      for (const double share :
           {1e-5, 1e-4, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.99})
        if (contains(share)) result.push_back(share);
      return result;
    }
    const double first = std::ceil(low_ / step_ - 1e-9);
    for (int tick = 0; tick < most_ticks && first + tick <= high_ / step_ + 1e-9; ++tick)
      result.push_back((first + tick) * step_);
    return result;
  }

  [[nodiscard]] std::string label(double tick) const {
    return kind_ == scale::percent || kind_ == scale::probit ? sayso::message(100 * tick, '%')
                                                             : sayso::message(tick);
  }

 private:
  static constexpr double pixels_a_tick = 38;
  static constexpr int most_ticks = 100;

  [[nodiscard]] double warped(double value) const {
    return kind_ == scale::probit ? sayso::probit(value) : value;
  }

  scale kind_;
  double from_pixel_;
  double to_pixel_;
  double low_ = 0;
  double high_ = 1;
  double step_ = 1;
};

}  // namespace cli::report

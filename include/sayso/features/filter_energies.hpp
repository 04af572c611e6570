// The power in a bank of triangular filters, spaced evenly on the mel scale or in Hz.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <string_view>
#include <vector>

#include "sayso/features/cepstra.hpp"
#include "sayso/signal/spectrum.hpp"

namespace sayso {

struct mel_scale {
  static constexpr std::string_view cepstra_name = "mel-cepstra";
  static double from_hz(double hz) { return 1127 * std::log(1 + hz / 700); }
};

struct linear_scale {
  static constexpr std::string_view cepstra_name = "linear-cepstra";
  static double from_hz(double hz) { return hz; }
};

namespace detail {

inline frame_lanes weighted_sum(std::span<const frame_lanes> values, const float* weights) {
  frame_lanes sum(0);
  for (std::size_t i = 0; i < values.size(); ++i) sum = xsimd::fma(values[i], frame_lanes(weights[i]), sum);
  return sum;
}

/// The weight of filter m, of M, in cepstrum n: sqrt(2 / M) cos(pi n (m + 1/2) / M).
inline double cosine_basis(std::size_t n, std::size_t m, std::size_t filters) {
  const auto width = static_cast<double>(filters);
  return std::sqrt(2 / width) *
         std::cos(std::numbers::pi * static_cast<double>(n * (2 * m + 1)) / (2 * width));
}

}  // namespace detail

/// A `cepstra_policy` that stops before the logarithm, so its values follow the gain.
template <class Scale>
struct filter_energies {
  std::size_t filters = 24;
  double low_hz = 60;
  double high_hz = 7600;  ///< lowered to 95% of half the sample rate where that is less

  bool operator==(const filter_energies&) const = default;

  [[nodiscard]] std::size_t dimension() const { return filters; }
  [[nodiscard]] double highest_hz(int sample_rate_hz) const {
    return std::min(high_hz, 0.475 * sample_rate_hz);
  }

  static void fields(auto& self, auto&& visit) {
    visit("filters", self.filters);
    visit("low_hz", self.low_hz);
    visit("high_hz", self.high_hz);
  }

  class plan;
};

using mel_energies = filter_energies<mel_scale>;

template <class Scale>
class filter_energies<Scale>::plan {
 public:
  plan(const filter_energies& settings, int sample_rate_hz, std::size_t frame_length)
      : spectrum_(frame_length) {
    require(settings.filters >= 1 && settings.filters <= max_cepstra, "at least 1 and at most ", max_cepstra,
            " filters, not ", settings.filters);
    require(settings.low_hz >= 0 && settings.low_hz < settings.highest_hz(sample_rate_hz), "the band from ",
            settings.low_hz, " to ", settings.highest_hz(sample_rate_hz), " Hz is empty or negative");

    // On this axis filter m rises from m, peaks at m + 1 and is gone by m + 2.
    const double low = Scale::from_hz(settings.low_hz);
    const double spacing = (Scale::from_hz(settings.highest_hz(sample_rate_hz)) - low) /
                           static_cast<double>(settings.filters + 1);
    const double bin_hz = sample_rate_hz / static_cast<double>(spectrum_.size());
    std::vector<double> axis(spectrum_.bins());
    for (std::size_t k = 0; k < axis.size(); ++k)
      axis[k] = (Scale::from_hz(static_cast<double>(k) * bin_hz) - low) / spacing;

    for (std::size_t m = 0; m < settings.filters; ++m) {
      const auto centre = static_cast<double>(m + 1);
      const auto begin = std::upper_bound(axis.begin(), axis.end(), centre - 1);
      const auto end = std::lower_bound(axis.begin(), axis.end(), centre + 1);
      require(begin < end && settings.filters <= axis.size(), settings.filters,
              " filters are too many for this band, with a bin every ", bin_hz, " Hz");
      first_bins_.push_back(static_cast<std::size_t>(begin - axis.begin()));
      widths_.push_back(static_cast<std::size_t>(end - begin));
      for (auto bin = begin; bin != end; ++bin)
        weights_.push_back(static_cast<float>(1 - std::abs(*bin - centre)));
    }
  }

  [[nodiscard]] std::size_t filters() const { return widths_.size(); }
  [[nodiscard]] std::size_t padded_length() const { return spectrum_.size(); }
  [[nodiscard]] std::size_t scratch_size() const { return spectrum_.bins(); }

  void operator()(std::span<frame_lanes> frames, std::span<frame_lanes> power,
                  std::span<frame_lanes> energies) const {
    spectrum_(frames, power);
    const float* weight = weights_.data();
    for (std::size_t m = 0; m < energies.size(); ++m) {
      energies[m] = detail::weighted_sum(power.subspan(first_bins_[m], widths_[m]), weight);
      weight += widths_[m];
    }
  }

 private:
  power_spectrum spectrum_;
  std::vector<std::size_t> first_bins_;
  std::vector<std::size_t> widths_;  ///< in bins
  std::vector<float> weights_;       ///< each filter's in turn
};

}  // namespace sayso

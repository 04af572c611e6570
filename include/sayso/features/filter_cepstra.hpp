// Cepstra from a bank of triangular filters, spaced evenly on the mel scale or in Hz.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <span>
#include <string_view>
#include <vector>

#include "sayso/detail/log_exp.hpp"
#include "sayso/features/cepstra.hpp"
#include "sayso/signal/levels.hpp"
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

/// c_n = sqrt(2 / M) sum over m < M of log(E_m) cos(pi n (m + 1/2) / M) for n = 1 ... count, where E_m is the
/// power in filter m. c_0 is left out, so the gain does not matter.
template <class Scale>
struct filter_cepstra {
  static constexpr std::string_view name = Scale::cepstra_name;

  std::size_t count = 19;
  std::size_t filters = 30;
  double low_hz = 60;
  double high_hz = 7600;  ///< lowered to 95% of half the sample rate where that is less
  double range_db = 80;   ///< E_m is raised to no less than this far below the frame's mean E

  bool operator==(const filter_cepstra&) const = default;

  [[nodiscard]] std::size_t dimension() const { return count; }
  [[nodiscard]] double highest_hz(int sample_rate_hz) const {
    return std::min(high_hz, 0.475 * sample_rate_hz);
  }

  static void fields(auto& self, auto&& visit) {
    visit("count", self.count);
    visit("filters", self.filters);
    visit("low_hz", self.low_hz);
    visit("high_hz", self.high_hz);
    visit("range_db", self.range_db);
  }

  class plan;
};

using mel_cepstra = filter_cepstra<mel_scale>;
using linear_cepstra = filter_cepstra<linear_scale>;

template <class Scale>
class filter_cepstra<Scale>::plan {
 public:
  plan(const filter_cepstra& settings, int sample_rate_hz, std::size_t frame_length)
      : spectrum_(frame_length) {
    require(settings.filters <= max_cepstra, "at most ", max_cepstra, " filters, not ", settings.filters);
    require(settings.count >= 1 && settings.count < settings.filters,
            "the count of cepstra must be at least 1 and less than the ", settings.filters, " filters, not ",
            settings.count);
    require(settings.low_hz >= 0 && settings.low_hz < settings.highest_hz(sample_rate_hz), "the band from ",
            settings.low_hz, " to ", settings.highest_hz(sample_rate_hz), " Hz is empty or negative");
    require(settings.range_db >= 0 && settings.range_db <= 200, "range_db must be from 0 to 200, not ",
            settings.range_db);
    floor_ratio_ = power_ratio(-settings.range_db) / static_cast<float>(settings.filters);
    place_filters(settings, sample_rate_hz);
    tabulate_cosines(settings);
  }

  [[nodiscard]] std::size_t padded_length() const { return spectrum_.size(); }
  [[nodiscard]] std::size_t scratch_size() const { return spectrum_.bins() + filters_.size(); }

  void operator()(std::span<frame_lanes> frames, std::span<frame_lanes> scratch,
                  std::span<frame_lanes> cepstra) const {
    const auto power = scratch.first(spectrum_.bins());
    const auto energies = scratch.subspan(power.size(), filters_.size());
    spectrum_(frames, power);

    frame_lanes total(0);
    const float* weight = weights_.data();
    for (std::size_t m = 0; m < energies.size(); ++m) {
      energies[m] = weighted_sum(power.subspan(filters_[m].first_bin, filters_[m].bins), weight);
      weight += filters_[m].bins;
      total += energies[m];
    }

    // Dividing by the floor changes only c_0, and keeps the logarithms small at any gain.
    const frame_lanes scale = frame_lanes(1) / xsimd::fma(total, frame_lanes(floor_ratio_),
                                                          frame_lanes(std::numeric_limits<float>::min()));
    for (frame_lanes& energy : energies) energy = detail::log_of(xsimd::max(energy * scale, frame_lanes(1)));

    // The cosines are even or odd about the middle filter, so sums and differences halve the work.
    const std::size_t half = (energies.size() + 1) / 2;
    const auto sums = power.first(half);
    const auto differences = energies.first(half);
    for (std::size_t m = 0; m < half; ++m) {
      const frame_lanes mirrored = energies[energies.size() - 1 - m];
      sums[m] = energies[m] + mirrored;
      differences[m] = energies[m] - mirrored;
    }
    for (std::size_t n = 0; n < cepstra.size(); ++n)
      cepstra[n] = weighted_sum(n % 2 == 0 ? differences : sums, &cosines_[n * half]);
  }

 private:
  struct filter {
    std::size_t first_bin = 0;
    std::size_t bins = 0;
  };

  static frame_lanes weighted_sum(std::span<const frame_lanes> values, const float* weights) {
    frame_lanes sum(0);
    for (std::size_t i = 0; i < values.size(); ++i) sum = xsimd::fma(values[i], frame_lanes(weights[i]), sum);
    return sum;
  }

  void place_filters(const filter_cepstra& settings, int sample_rate_hz) {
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
      const auto begin = std::ranges::upper_bound(axis, centre - 1);
      const auto end = std::ranges::lower_bound(axis, centre + 1);
      require(begin < end && settings.filters <= axis.size(), settings.filters,
              " filters are too many for this band, with a bin every ", bin_hz, " Hz");
      filters_.push_back(
          {static_cast<std::size_t>(begin - axis.begin()), static_cast<std::size_t>(end - begin)});
      for (auto bin = begin; bin != end; ++bin)
        weights_.push_back(static_cast<float>(1 - std::abs(*bin - centre)));
    }
  }

  void tabulate_cosines(const filter_cepstra& settings) {
    const auto width = static_cast<double>(settings.filters);
    for (std::size_t n = 1; n <= settings.count; ++n)
      for (std::size_t m = 0; 2 * m < settings.filters; ++m) {
        const double share = 2 * m + 1 == settings.filters ? 0.5 : 1;  // a middle filter is added to itself
        const double angle = std::numbers::pi * static_cast<double>(n * (2 * m + 1)) / (2 * width);
        cosines_.push_back(static_cast<float>(share * std::sqrt(2 / width) * std::cos(angle)));
      }
  }

  power_spectrum spectrum_;
  std::vector<filter> filters_;
  std::vector<float> weights_;  ///< each filter's in turn
  std::vector<float> cosines_;  ///< count x half the filters
  float floor_ratio_ = 0;
};

}  // namespace sayso

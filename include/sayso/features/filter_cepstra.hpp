// Cepstra from a bank of triangular filters, spaced evenly on the mel scale or in Hz.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "sayso/detail/log_exp.hpp"
#include "sayso/features/filter_energies.hpp"
#include "sayso/signal/levels.hpp"

namespace sayso {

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
    return filter_energies<Scale>{filters, low_hz, high_hz}.highest_hz(sample_rate_hz);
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
      : bank_({settings.filters, settings.low_hz, settings.high_hz}, sample_rate_hz, frame_length) {
    require(settings.count >= 1 && settings.count < settings.filters,
            "the count of cepstra must be at least 1 and less than the ", settings.filters, " filters, not ",
            settings.count);
    require(settings.range_db >= 0 && settings.range_db <= 200, "range_db must be from 0 to 200, not ",
            settings.range_db);
    floor_ratio_ = power_ratio(-settings.range_db) / static_cast<float>(settings.filters);
    tabulate_cosines(settings);
  }

  [[nodiscard]] std::size_t padded_length() const { return bank_.padded_length(); }
  [[nodiscard]] std::size_t scratch_size() const { return bank_.scratch_size() + bank_.filters(); }

  void operator()(std::span<frame_lanes> frames, std::span<frame_lanes> scratch,
                  std::span<frame_lanes> cepstra) const {
    const auto power = scratch.first(bank_.scratch_size());
    const auto energies = scratch.subspan(power.size(), bank_.filters());
    bank_(frames, power, energies);
    frame_lanes total(0);
    for (const frame_lanes& energy : energies) total += energy;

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
      cepstra[n] = detail::weighted_sum(n % 2 == 0 ? differences : sums, &cosines_[n * half]);
  }

 private:
  void tabulate_cosines(const filter_cepstra& settings) {
    for (std::size_t n = 1; n <= settings.count; ++n)
      for (std::size_t m = 0; 2 * m < settings.filters; ++m) {
        const double share = 2 * m + 1 == settings.filters ? 0.5 : 1;  // a middle filter is added to itself
        cosines_.push_back(static_cast<float>(share * detail::cosine_basis(n, m, settings.filters)));
      }
  }

  typename filter_energies<Scale>::plan bank_;
  std::vector<float> cosines_;  ///< count x half the filters
  float floor_ratio_ = 0;
};

}  // namespace sayso

// Which frames of a recording are loud enough to compare.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sayso/signal/endpointing.hpp"
#include "sayso/signal/framing.hpp"

namespace sayso::detail {

/// The energy in dB of 30 ms around each centre, above about 700 Hz, where rumble and hum are not.
inline std::vector<float> loudness_at(const audio& sound, std::span<const std::size_t> centres) {
  const double pole = std::exp(-4400.0 / sound.sample_rate_hz);
  const std::size_t reach = samples_in(0.015, sound.sample_rate_hz);
  std::vector<double> energy_before(sound.samples.size() + 1);
  double filtered = 0;
  for (std::size_t n = 1; n < sound.samples.size(); ++n) {
    filtered = pole * filtered + (sound.samples[n] - sound.samples[n - 1] + 1e-30);  // never denormal
    energy_before[n + 1] = energy_before[n] + filtered * filtered;
  }
  if (energy_before.back() < 1e-40) throw unusable_input(reason::no_speech, "the audio is silent");
  std::vector<float> decibels;
  decibels.reserve(centres.size());
  for (const std::size_t centre : centres) {
    const double energy = energy_before[std::min(centre + reach, sound.samples.size())] -
                          energy_before[centre - std::min(centre, reach)];
    decibels.push_back(static_cast<float>(10 * std::log10(energy / energy_before.back() + 1e-10)));
  }
  return decibels;
}

/// The frames within two of one that is loud enough. Those within 15 dB of the peak always are.
inline std::vector<std::size_t> loud_frames(std::span<const float> decibels, double below_peak_db,
                                            double above_floor) {
  constexpr std::size_t margin = 2;
  const double peak = std::ranges::max(decibels);
  const double floor = quietest_tenth({decibels.begin(), decibels.end()});
  const double threshold =
      std::min(std::max(peak - below_peak_db, std::lerp(floor, peak, above_floor)), peak - 15);
  std::vector<std::size_t> kept;
  for (std::size_t t = 0; t < decibels.size(); ++t)
    if (std::ranges::max(
            decibels.first(std::min(t + margin + 1, decibels.size())).subspan(t - std::min(t, margin))) >
        threshold)
      kept.push_back(t);
  return kept;
}

}  // namespace sayso::detail

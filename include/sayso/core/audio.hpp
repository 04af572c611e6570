#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "sayso/core/errors.hpp"

namespace sayso {

/// The longest utterance that is enrolled or scored.
inline constexpr double max_utterance_seconds = 300;

/// One channel of sound, with full scale at -1 and 1. The rate travels with the samples.
struct audio {
  std::vector<float> samples;
  int sample_rate_hz = 0;

  [[nodiscard]] double seconds() const { return static_cast<double>(samples.size()) / sample_rate_hz; }

  static void fields(auto& self, auto&& visit) {
    visit("samples", self.samples);
    visit("sample_rate_hz", self.sample_rate_hz);
  }
};

template <class T>
concept sample = std::floating_point<T> || std::same_as<T, std::int16_t> || std::same_as<T, std::int32_t>;

/// Copies floating-point samples as they are, and scales 16- and 32-bit integers to full scale.
template <std::ranges::sized_range Samples>
  requires sample<std::ranges::range_value_t<Samples>>
audio make_audio(const Samples& samples, int sample_rate_hz) {
  using value = std::ranges::range_value_t<Samples>;
  require(sample_rate_hz > 0, "the sample rate must be positive, not ", sample_rate_hz, " Hz");
  constexpr float scale = std::floating_point<value> ? 1 : sizeof(value) == 2 ? 0x1p-15F : 0x1p-31F;
  audio result{{}, sample_rate_hz};
  result.samples.reserve(std::ranges::size(samples));
  for (const value each : samples) result.samples.push_back(static_cast<float>(each) * scale);
  return result;
}

}  // namespace sayso

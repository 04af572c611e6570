// Simple signals for the tests of signal/ and features/.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <vector>

#include "sayso/core/audio.hpp"
#include "sayso/core/random.hpp"

namespace support {

/// Samples `shape(t)`, with t in seconds.
inline sayso::audio sampled(double seconds, int rate, auto shape) {
  sayso::audio sound{std::vector<float>(static_cast<std::size_t>(std::lround(seconds * rate))), rate};
  for (std::size_t n = 0; n < sound.samples.size(); ++n)
    sound.samples[n] = static_cast<float>(shape(static_cast<double>(n) / rate));
  return sound;
}

inline sayso::audio constant(double seconds, double value = 0, int rate = 8000) {
  return sampled(seconds, rate, [value](double /*t*/) { return value; });
}

inline sayso::audio tone(double seconds, double hz, int rate = 8000) {
  return sampled(seconds, rate, [hz](double t) { return 0.5 * std::sin(2 * std::numbers::pi * hz * t); });
}

inline sayso::audio hiss(double seconds, double deviation, int rate = 8000, std::uint64_t seed = 1) {
  sayso::random_source random(seed);
  return sampled(seconds, rate,
                 [&](double /*t*/) { return deviation * std::sqrt(3.0) * random.uniform(-1, 1); });
}

/// Like tightly cut speech: a gliding buzz that fills the band, and swells and fades four times a second.
inline sayso::audio syllables(double seconds, int rate = 8000) {
  sayso::random_source random(7);
  double phase = 0;
  return sampled(seconds, rate, [&](double t) {
    phase = std::fmod(phase + (140 + 30 * std::sin(5 * t)) / rate, 1.0);
    const double swell = 0.55 - 0.45 * std::cos(8 * std::numbers::pi * t);
    return swell * (0.6 * (phase - 0.5) + 0.02 * random.uniform(-1, 1));
  });
}

inline sayso::audio joined(std::initializer_list<sayso::audio> parts) {
  sayso::audio whole{{}, parts.begin()->sample_rate_hz};
  for (const auto& part : parts)
    whole.samples.insert(whole.samples.end(), part.samples.begin(), part.samples.end());
  return whole;
}

inline sayso::audio scaled(sayso::audio sound, float gain) {
  for (float& sample : sound.samples) sample *= gain;
  return sound;
}

inline sayso::audio with_hiss(sayso::audio sound, double deviation) {
  const auto noise = hiss(sound.seconds(), deviation, sound.sample_rate_hz);
  for (std::size_t n = 0; n < sound.samples.size(); ++n) sound.samples[n] += noise.samples[n];
  return sound;
}

}  // namespace support

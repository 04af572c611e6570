// Other channels, rooms, noises and speeds, made from a seed and no corpus.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/signal/endpointing.hpp"
#include "sayso/signal/filters.hpp"

namespace sayso {

/// Codes and decodes as G.711 does: 4 bits of mantissa on 8192 |x| + 33. Clips at full scale.
inline audio through_mu_law(audio sound) {
  for (float& x : sound.samples) {
    const auto biased = std::bit_cast<std::uint32_t>(std::min(std::abs(x) * 8192 + 33, 8191.0F));
    x = std::copysign((std::bit_cast<float>((biased & 0xFFF8'0000U) | 0x4'0000U) - 33) / 8192, x);
  }
  return sound;
}

struct room_options {
  double decay_seconds = 0.4;           ///< RT60: the echoes fall by 60 dB in this time
  double direct_to_reverberant_db = 3;  ///< lower is further from the microphone
};

/// Adds echoes of random sign, one at a random time in each millisecond (velvet noise), which decay
/// exponentially. The length does not change.
inline audio with_reverberation(audio sound, const room_options& room, random_source& random) {
  require_sample_rate(sound.sample_rate_hz);
  require(room.decay_seconds >= 0.01 && room.decay_seconds <= 10,
          "decay_seconds must be from 0.01 to 10, not ", room.decay_seconds);
  require(std::abs(room.direct_to_reverberant_db) <= 100,
          "direct_to_reverberant_db must be within 100 dB, not ", room.direct_to_reverberant_db);
  // Echoes end 40 dB down. Their powers are a geometric series with the sum that was asked for.
  const double decay = std::pow(10.0, -3 / (1000 * room.decay_seconds));
  double gain = std::sqrt((1 - decay * decay) * power_ratio(-room.direct_to_reverberant_db));
  const auto echoes = static_cast<std::size_t>(667 * room.decay_seconds);
  std::vector<std::size_t> delays(echoes);
  std::vector<float> weights(echoes);
  for (std::size_t echo = 0; echo < echoes; ++echo) {
    delays[echo] =
        samples_in((static_cast<double>(2 + echo) + random.uniform()) / 1000, sound.sample_rate_hz);
    weights[echo] = static_cast<float>(random.below(2) == 0 ? gain : -gain);
    gain *= decay;
  }

  using batch = detail::batch<float>;
  constexpr std::size_t tile = 8;
  constexpr std::size_t stride = tile * batch::size;
  const std::size_t length = sound.samples.size();
  std::vector<float> dry(stride + detail::round_up(length, stride));
  std::copy_n(sound.samples.data(), length, dry.data() + stride);
  sound.samples.resize(dry.size() - stride);
  for (std::size_t first = 0; first < length; first += stride) {
    std::array<batch, tile> sums;
    const float* const now = &dry[stride + first];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < tile; ++i) sums[i] = batch::load_unaligned(now + i * batch::size);
    for (std::size_t echo = 0; echo < echoes && delays[echo] < stride + first; ++echo) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < tile; ++i)
        sums[i] = xsimd::fma(batch(weights[echo]),
                             batch::load_unaligned(now - delays[echo] + i * batch::size), sums[i]);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < tile; ++i) sums[i].store_unaligned(&sound.samples[first + i * batch::size]);
  }
  sound.samples.resize(length);
  return sound;
}

struct noise_options {
  double snr_db = 15;
  double db_per_octave = -3;
};

namespace detail {

inline double variance_of(std::span<const float> samples) {
  constexpr std::size_t run = 8;  // separate sums, so that none waits for the last
  std::array<double, run> sums{};
  std::array<double, run> sums_of_squares{};
  const auto add = [&](std::size_t i, double x) {
    sums[i] += x;
    sums_of_squares[i] += x * x;
  };
  const std::size_t whole = samples.size() - samples.size() % run;
  for (std::size_t first = 0; first < whole; first += run)
#pragma GCC unroll 8
    for (std::size_t i = 0; i < run; ++i) add(i, samples[first + i]);
  for (const float x : samples.subspan(whole)) add(0, x);
  const double sum = std::accumulate(sums.begin(), sums.end(), 0.0);
  const double squares = std::accumulate(sums_of_squares.begin(), sums_of_squares.end(), 0.0);
  const auto count = static_cast<double>(samples.size());
  return std::max(0.0, squares / count - sum * sum / (count * count));
}

/// The cosine and sine of 1, 2, 3 ... times an angle, by rotation, which is far quicker than calling for
/// each.
class turning {
 public:
  struct point {
    double cosine;
    double sine;
  };

  explicit turning(double angle) : step_{std::cos(angle), std::sin(angle)} {}

  point next() {
    return now_ = {now_.cosine * step_.cosine - now_.sine * step_.sine,
                   now_.sine * step_.cosine + now_.cosine * step_.sine};
  }

 private:
  point step_;
  point now_{1, 0};
};

}  // namespace detail

/// 0 dB an octave is white, -3 pink, -6 brown.
inline audio coloured_noise(std::size_t samples, int sample_rate_hz, double db_per_octave,
                            random_source& random) {
  audio noise{std::vector<float>(samples), sample_rate_hz};
  for (float& x : noise.samples) x = static_cast<float>(random.uniform(-1, 1));
  return filter_chain(sample_rate_hz).tilt(db_per_octave)(std::move(noise));
}

/// Adds the noise, repeated as needed, `snr_db` below the power from the first speech to the last.
inline audio with_noise(audio sound, const audio& noise, double snr_db) {
  require(std::abs(snr_db) <= 200, "snr_db must be within 200 dB, not ", snr_db);
  require(noise.sample_rate_hz == sound.sample_rate_hz, "the noise is at ", noise.sample_rate_hz,
          " Hz and the audio at ", sound.sample_rate_hz, " Hz");
  if (sound.samples.size() < 2) return sound;
  const double noise_power = detail::variance_of(noise.samples);
  require(noise_power > 0, "the noise is silent");
  const auto gain = static_cast<float>(
      std::sqrt(detail::variance_of(speech_or_all(sound)) * power_ratio(-snr_db) / noise_power));
  for (std::size_t first = 0; first < sound.samples.size(); first += noise.samples.size())
    for (std::size_t n = 0; n < std::min(noise.samples.size(), sound.samples.size() - first); ++n)
      sound.samples[first + n] += gain * noise.samples[n];
  return sound;
}

inline audio with_noise(audio sound, const noise_options& options, random_source& random) {
  const audio noise =
      coloured_noise(sound.samples.size(), sound.sample_rate_hz, options.db_per_octave, random);
  return with_noise(std::move(sound), noise, options.snr_db);
}

/// Plays the audio `factor` times as fast, which moves pitch and formants alike: a 32-tap windowed sinc.
inline audio at_speed(const audio& sound, double factor) {
  require(factor >= 0.5 && factor <= 2, "the speed factor must be from 0.5 to 2, not ", factor);
  using batch = detail::batch<float>;
  constexpr std::size_t reach = 16;
  constexpr std::size_t taps = 2 * reach;
  constexpr std::size_t phases = 128;
  const double cutoff = std::min(1.0, 1 / factor);
  std::vector<float> kernel(reach * phases + 1, static_cast<float>(cutoff));  // by distance, in phases
  constexpr double step = std::numbers::pi / phases;
  detail::turning sinc(cutoff * step);
  detail::turning window(step / reach);
  for (std::size_t i = 1; i < kernel.size(); ++i)
    kernel[i] = static_cast<float>(sinc.next().sine / (step * static_cast<double>(i)) *
                                   (0.5 + 0.5 * window.next().cosine));
  std::vector<float> weights(phases * taps);
  for (std::size_t phase = 0; phase < phases; ++phase)
    for (std::size_t i = 0; i < reach; ++i) {
      weights[phase * taps + reach - 1 - i] = kernel[i * phases + phase];
      weights[phase * taps + reach + i] = kernel[(i + 1) * phases - phase];
    }

  std::vector<float> padded(sound.samples.size() + taps + 1);
  std::copy_n(sound.samples.data(), sound.samples.size(), padded.data() + reach - 1);
  const auto length = static_cast<std::size_t>(static_cast<double>(sound.samples.size()) / factor);
  audio result{std::vector<float>(length), sound.sample_rate_hz};
  for (std::size_t n = 0; n < length; ++n) {
    const auto position = static_cast<std::size_t>(static_cast<double>(2 * n * phases) * factor + 1) / 2;
    batch sum(0);
    for (std::size_t i = 0; i < taps; i += batch::size)
      sum = xsimd::fma(batch::load_unaligned(&padded[position / phases + i]),
                       batch::load_unaligned(&weights[position % phases * taps + i]), sum);
    result.samples[n] = detail::sum_of_lanes(sum);
  }
  return result;
}

/// A microphone or a line: a tilt, three resonances, and band edges anywhere from wide to telephone.
inline filter_chain random_channel(int sample_rate_hz, random_source& random) {
  filter_chain channel(sample_rate_hz);
  const double top_hz = std::min(0.47 * sample_rate_hz, 7500.0);
  channel.tilt(random.uniform(-2, 2));
  for (int i = 0; i < 3; ++i) {
    const double hz = 200 * std::pow(top_hz / 200, random.uniform());
    const double gain_db = random.uniform(-9, 9);
    channel.resonance(hz, gain_db, random.uniform(0.7, 4));
  }
  channel.high_pass(random.uniform(40, 350));
  return channel.low_pass(top_hz * random.uniform(0.8, 1));
}

/// How often each effect is applied, and how strongly at most.
struct augmentation_options {
  double room_chance = 0.4;
  double channel_chance = 0.9;
  double noise_chance = 0.7;
  double longest_decay_seconds = 0.7;
  double lowest_snr_db = 8;
  double highest_snr_db = 30;
};

/// The same speech, of the same length, in a random room, noise and channel.
inline audio augmented(audio sound, random_source& random, const augmentation_options& options = {}) {
  if (random.uniform() < options.room_chance) {
    const room_options room{options.longest_decay_seconds * random.uniform(0.2, 1), random.uniform(0, 12)};
    sound = with_reverberation(std::move(sound), room, random);
  }
  if (random.uniform() < options.noise_chance) {
    const noise_options noise{random.uniform(options.lowest_snr_db, options.highest_snr_db),
                              random.uniform(-6, 0)};
    sound = with_noise(std::move(sound), noise, random);
  }
  if (random.uniform() < options.channel_chance) {
    const filter_chain channel = random_channel(sound.sample_rate_hz, random);
    sound = channel(std::move(sound));
  }
  return sound;
}

}  // namespace sayso

// Audio files: whatever libsndfile decodes comes in as one channel, and WAV goes out.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/audio.hpp"
#include "sayso/io/detail/bytes.hpp"
#include "sayso/io/detail/sound_file.hpp"
#include "sayso/io/input_file.hpp"
#include "sayso/io/output_file.hpp"
#include "sayso/io/read_options.hpp"
#include "sayso/io/resample.hpp"

namespace sayso::io {
namespace detail {

/// The mean of the channels. One that opposes the loudest (a correlation below -1/2) was wired the wrong way
/// round and would cancel it, so it is turned over first.
inline std::vector<float> mix_down(std::vector<float> samples, std::size_t channels) {
  if (channels == 1) return samples;
  const std::size_t frames = samples.size() / channels;
  const auto covariance = [&](std::size_t a, std::size_t b) {
    double sum_a = 0, sum_b = 0, products = 0;
    for (std::size_t at = 0; at < samples.size(); at += channels) {
      sum_a += samples[at + a];
      sum_b += samples[at + b];
      products += static_cast<double>(samples[at + a]) * samples[at + b];
    }
    return products - sum_a * sum_b / static_cast<double>(frames);
  };
  std::vector<double> power(channels);
  for (std::size_t channel = 0; channel < channels; ++channel) power[channel] = covariance(channel, channel);
  // The first channel that is about as loud as any sets the polarity.
  const double enough = std::ranges::max(power) / 2;
  std::size_t loudest = 0;
  while (loudest + 1 < channels && power[loudest] < enough) ++loudest;
  std::vector<float> mono(frames);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    const bool inverted = covariance(channel, loudest) < -0.5 * std::sqrt(power[channel] * power[loudest]);
    const float weight = (inverted ? -1.0F : 1.0F) / static_cast<float>(channels);
    for (std::size_t frame = 0; frame < frames; ++frame)
      mono[frame] += weight * samples[frame * channels + channel];
  }
  return mono;
}

}  // namespace detail

/// Throws `unusable_input`, naming the file and the cause. A file below the rate asked for lacks the upper
/// part of the band, so it is refused as `narrow_band`.
inline audio read_audio(input_file file, const read_options& options = {}) {
  detail::sound_file source(file);
  if (source.rate_hz() < options.sample_rate_hz)
    file.refuse(reason::narrow_band, "is narrow-band: sampled at ", source.rate_hz(), " Hz, where ",
                options.sample_rate_hz, " Hz is needed; use a world model trained at the lower rate");
  audio sound{detail::mix_down(source.read(options), source.channels()), source.rate_hz()};
  if (options.sample_rate_hz != 0) sound = resample(std::move(sound), options.sample_rate_hz);
  if (!std::ranges::all_of(sound.samples, [](float value) { return std::isfinite(value); }))
    file.refuse(reason::not_finite, "holds samples that are NaN or infinite");
  return sound;
}

/// "-" is standard input.
inline audio read_audio(const std::filesystem::path& path, const read_options& options = {}) {
  return read_audio(input_file(path), options);
}

/// Writes a 16-bit WAV file, atomically. Samples past full scale are clipped.
inline void write_audio(const std::filesystem::path& path, const audio& sound,
                        const output_options& options = {}) {
  require(sound.sample_rate_hz > 0, "the sample rate must be positive, not ", sound.sample_rate_hz, " Hz");
  require(sound.samples.size() < (1U << 30U), "too many samples for a WAV file: ", sound.samples.size());
  const auto rate_hz = static_cast<std::uint32_t>(sound.sample_rate_hz);
  const auto data_bytes = static_cast<std::uint32_t>(2 * sound.samples.size());
  std::string bytes;
  const auto put = [&bytes](const char* label, auto... numbers) {
    bytes += label;
    (detail::append_little_endian(bytes, &numbers), ...);
  };
  constexpr std::uint16_t pcm = 1, channels = 1, frame_bytes = 2, bits = 16;
  put("RIFF", 36 + data_bytes);
  put("WAVEfmt ", std::uint32_t{16}, pcm, channels, rate_hz, rate_hz * frame_bytes, frame_bytes, bits);
  put("data", data_bytes);
  for (const float value : sound.samples) {
    require(std::isfinite(value), "a sample is ", value);
    put("", static_cast<std::int16_t>(std::lrint(std::clamp(value * 32768, -32768.0F, 32767.0F))));
  }
  write_file(path, bytes, options);
}

}  // namespace sayso::io

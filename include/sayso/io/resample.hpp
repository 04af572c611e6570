// Changing the sample rate, with soxr.
#pragma once

#include <soxr.h>

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

#include "sayso/core/audio.hpp"
#include "sayso/core/errors.hpp"

namespace sayso::io {

inline constexpr int min_sample_rate_hz = 1000;
inline constexpr int max_sample_rate_hz = 768000;

/// Resamples a stream chunk by chunk. The chunks' results, then that of `finish`, join up seamlessly.
class resampler {
 public:
  resampler(int from_hz, int to_hz) {
    for (const int rate_hz : {from_hz, to_hz})
      require(rate_hz >= min_sample_rate_hz && rate_hz <= max_sample_rate_hz, "a sample rate is between ",
              min_sample_rate_hz, " and ", max_sample_rate_hz, " Hz, not ", rate_hz);
    if (from_hz == to_hz) return;
    soxr_error_t error = nullptr;
    engine_.reset(soxr_create(from_hz, to_hz, 1, &error, nullptr, nullptr, nullptr));
    check(error);
    ratio_ = static_cast<double>(to_hz) / from_hz;
  }

  /// The samples that are ready. The filter holds some back.
  std::vector<float> push(std::span<const float> chunk) {
    if (!engine_ || chunk.empty()) return {chunk.begin(), chunk.end()};
    return process(chunk.data(), chunk.size());
  }

  /// The samples held back. The next chunk starts a new stream.
  std::vector<float> finish() {
    if (!engine_) return {};
    auto rest = process(nullptr, 0);
    check(soxr_clear(engine_.get()));
    return rest;
  }

 private:
  static void check(soxr_error_t error) {
    if (error != nullptr) throw std::runtime_error(message("resampling failed: ", error));
  }

  std::vector<float> process(const float* samples, std::size_t count) {
    const double most = static_cast<double>(count) * ratio_ + soxr_delay(engine_.get());
    std::vector<float> result(static_cast<std::size_t>(most + 2));
    std::size_t made = 0;
    check(soxr_process(engine_.get(), samples, count, nullptr, result.data(), result.size(), &made));
    result.resize(made);
    return result;
  }

  std::unique_ptr<soxr, decltype(&soxr_delete)> engine_{nullptr, &soxr_delete};
  double ratio_ = 1;
};

/// Converts up or down. Going up adds no bandwidth, so `read_audio` refuses to.
inline audio resample(audio sound, int sample_rate_hz) {
  if (sound.sample_rate_hz == sample_rate_hz) return sound;
  resampler converter(sound.sample_rate_hz, sample_rate_hz);
  audio result{converter.push(sound.samples), sample_rate_hz};
  const auto rest = converter.finish();
  result.samples.insert(result.samples.end(), rest.begin(), rest.end());
  return result;
}

}  // namespace sayso::io

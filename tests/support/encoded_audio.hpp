#pragma once

#include <sndfile.h>

#include <filesystem>
#include <vector>

#include "sayso/core/errors.hpp"

namespace support {

/// Writes interleaved samples with libsndfile's own encoders, and returns the path.
inline std::filesystem::path encode_audio(const std::filesystem::path& path,
                                          const std::vector<float>& samples, int rate_hz, int format,
                                          int channels = 1) {
  SF_INFO info{0, rate_hz, channels, format, 0, 0};
  SNDFILE* const file = sf_open(path.c_str(), SFM_WRITE, &info);
  sayso::require(file != nullptr, "cannot encode ", path.string(), ": ", sf_strerror(nullptr));
  sf_write_float(file, samples.data(), static_cast<sf_count_t>(samples.size()));
  sf_close(file);
  return path;
}

}  // namespace support

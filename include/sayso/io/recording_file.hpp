// A recording from a file of audio or of features, told apart by content.
#pragma once

#include <filesystem>
#include <utility>

#include "sayso/core/utterance.hpp"
#include "sayso/io/audio_file.hpp"
#include "sayso/io/feature_file.hpp"

namespace sayso::io {

inline recording read_recording(input_file file, const read_options& options = {}) {
  if (holds_features(file)) return recording(recording::content(read_features(std::move(file), options)));
  return read_audio(std::move(file), options);
}

/// "-" is standard input. Throws `unusable_input`, naming the file and the cause.
inline recording read_recording(const std::filesystem::path& path, const read_options& options = {}) {
  return read_recording(input_file(path), options);
}

/// From the header alone; 0 for a file of features. It uses up a pipe.
inline int sample_rate_of(const std::filesystem::path& path) {
  input_file file(path);
  return holds_features(file) ? 0 : detail::sound_file(file).rate_hz();
}

}  // namespace sayso::io

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "sayso/core/audio.hpp"
#include "sayso/io/input_file.hpp"

namespace sayso::io {

/// The most samples over all channels, or feature values, that one read takes.
inline constexpr std::size_t max_values = std::size_t{1} << 26U;

struct read_options {
  int sample_rate_hz = 0;               ///< audio is converted down to this rate; 0 keeps the file's
  double start_seconds = 0;             ///< where the segment starts
  std::optional<double> end_seconds{};  ///< where it ends, if before the end of the file
};

namespace detail {

struct segment {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// The frames that the options ask for, checked against the limits before anything is allocated.
inline segment segment_of(const input_file& file, const read_options& options, std::size_t frames,
                          std::size_t values_per_frame, double frames_per_second) {
  const double seconds = static_cast<double>(frames) / frames_per_second;
  const double start = options.start_seconds;
  const double end = options.end_seconds.value_or(seconds);
  if (frames == 0) file.refuse(reason::too_short, "holds no samples");
  if (std::isnan(start) || start < 0 || start >= seconds)
    file.refuse("the segment starts at ", start, " s, outside the recording's ", seconds, " s");
  if (!(end > start)) file.refuse("the segment ends at ", end, " s, not after its start at ", start, " s");
  const double first = std::round(start * frames_per_second);
  const double count = std::round(std::min(end, seconds) * frames_per_second) - first;
  if (count > max_utterance_seconds * frames_per_second)
    file.refuse(reason::too_long, "lasts ", count / frames_per_second, " s, and the limit is ",
                max_utterance_seconds, " s; cut a segment with start and end");
  if (count * static_cast<double>(values_per_frame) > max_values)
    file.refuse(reason::too_long, "has more than ", max_values, " values; cut a segment with start and end");
  return {static_cast<std::size_t>(first), static_cast<std::size_t>(count)};
}

}  // namespace detail
}  // namespace sayso::io

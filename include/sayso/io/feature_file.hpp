// Features computed elsewhere: NumPy's .npy and HTK's parameter files.
#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "sayso/core/matrix.hpp"
#include "sayso/io/detail/bytes.hpp"
#include "sayso/io/input_file.hpp"
#include "sayso/io/read_options.hpp"

namespace sayso::io {

/// A .npy file has no clock, so its limit is in frames: five minutes at 200 frames a second.
inline constexpr std::size_t max_npy_frames = 60000;
inline constexpr std::size_t max_features = 4096;

namespace detail {

inline void check_features(const input_file& file, std::size_t features) {
  if (features == 0 || features > max_features)
    file.refuse(reason::wrong_dimension, "has ", features, " features a frame, outside 1 to ", max_features);
}

/// Fills frames x features from `value(frame, feature)`.
template <class Value>
matrix<float> gather(const input_file& file, std::size_t frames, std::size_t features, const Value& value) {
  auto series = matrix<float>::from_shape({frames, features});
  for (std::size_t frame = 0; frame < frames; ++frame)
    for (std::size_t feature = 0; feature < features; ++feature) {
      const double each = value(frame, feature);
      if (!(std::abs(each) <= std::numeric_limits<float>::max()))
        file.refuse(reason::not_finite, "frame ", frame, " holds ", each);
      row_of(series, frame)[feature] = static_cast<float>(each);
    }
  return series;
}

inline bool is_npy(std::string_view head) { return head.starts_with("\x93NUMPY"); }

/// What follows 'key': in the Python dictionary that heads a .npy file.
inline std::string_view npy_value(const input_file& file, std::string_view header, std::string_view key) {
  const auto at = header.find(message('\'', key, '\''));
  const auto value = at == std::string_view::npos ? at : header.find_first_not_of(": ", at + key.size() + 2);
  if (value == std::string_view::npos) file.refuse("is damaged: its .npy header has no '", key, '\'');
  return header.substr(value);
}

inline std::vector<std::size_t> npy_shape(const input_file& file, std::string_view text) {
  std::vector<std::size_t> shape;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of("(, L"), text.size()));
    if (text.starts_with(')')) return shape;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), shape.emplace_back());
    if (error != std::errc{}) file.refuse("is damaged: the shape in its .npy header cannot be read");
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  }
}

inline matrix<float> read_npy(input_file& file, const read_options& options) {
  if (options.start_seconds != 0 || options.end_seconds)
    file.refuse("a .npy file has no frame rate, so start and end cannot cut it");
  const std::size_t size = file.measure();
  const std::string head = file.read(4096);
  if (head.size() < 12) file.refuse("is truncated inside its .npy header");
  const std::size_t offset = head[6] == 1 ? std::size_t{10} + number_at<std::uint16_t>(head, 8)
                                          : std::size_t{12} + number_at<std::uint32_t>(head, 8);
  if (offset > head.size()) file.refuse("is truncated inside its .npy header, or the header is too long");
  const std::string_view header(head.data(), offset);

  const auto type = npy_value(file, header, "descr").substr(1, 4);
  if (type != "<f4'" && type != "<f8'" && type != ">f4'" && type != ">f8'")
    file.refuse("holds neither float32 nor float64; save it with array.astype('float32')");
  const auto order = type[0] == '<' ? std::endian::little : std::endian::big;
  const std::size_t width = type[2] == '4' ? 4 : 8;
  const bool by_column = npy_value(file, header, "fortran_order").starts_with("True");

  const auto shape = npy_shape(file, npy_value(file, header, "shape"));
  if (shape.empty() || shape.size() > 2)
    file.refuse(reason::wrong_dimension, "has ", shape.size(), " axes; features are frames x features");
  const std::size_t frames = shape[0], features = shape.size() == 2 ? shape[1] : 1;
  check_features(file, features);
  if (frames == 0) file.refuse(reason::too_short, "holds no frames");
  if (frames > max_npy_frames || frames * features * width > max_values * sizeof(float))
    file.refuse(reason::too_long, "has ", frames, " frames of ", features, " features; the limits are ",
                max_npy_frames, " frames and ", max_values * sizeof(float) >> 20U, " MiB");
  file.require_size(size, offset + frames * features * width);

  file.seek(offset);
  const std::string data = file.read(size - offset);
  file.require_size(offset + data.size(), size);
  return gather(file, frames, features, [&](std::size_t frame, std::size_t feature) {
    const std::size_t at = width * (by_column ? feature * frames + frame : frame * features + feature);
    return width == 4 ? number_at<float>(data, at, order) : number_at<double>(data, at, order);
  });
}

/// The twelve big-endian bytes that start an HTK file (The HTK Book, "Storage of Parameter Files").
struct htk_header {
  std::size_t frames;
  std::size_t period_100ns;
  std::size_t frame_bytes;
  unsigned kind;

  explicit htk_header(std::string_view head)
      : frames(number_at<std::uint32_t>(head, 0, std::endian::big)),
        period_100ns(number_at<std::uint32_t>(head, 4, std::endian::big)),
        frame_bytes(number_at<std::uint16_t>(head, 8, std::endian::big)),
        kind(number_at<std::uint16_t>(head, 10, std::endian::big)) {}

  [[nodiscard]] unsigned base_kind() const { return kind & 077U; }
  [[nodiscard]] bool compressed() const { return (kind & 02000U) != 0; }
  [[nodiscard]] bool has_checksum() const { return (kind & 010000U) != 0; }
};

/// HTK has no magic number, but no audio format starts with a plausible frame count, period and kind.
inline bool is_htk(std::string_view head) {
  if (head.size() < 12) return false;
  const htk_header header(head);
  return header.frames < (1U << 24U) && header.period_100ns >= 1000 && header.period_100ns <= 10'000'000 &&
         header.base_kind() >= 1 && header.base_kind() <= 11;
}

inline matrix<float> read_htk(input_file& file, const read_options& options) {
  constexpr auto big = std::endian::big;
  constexpr std::size_t header_bytes = 12;
  const std::size_t size = file.measure();
  const htk_header header(file.read(header_bytes));
  if (constexpr unsigned irefc = 5, discrete = 10;
      header.base_kind() == irefc || header.base_kind() == discrete)
    file.refuse("holds HTK's integer kind IREFC or DISCRETE; convert it with HCopy");
  // A compressed file stores 16-bit x' = A x - B, and the vectors A and B in the place of four frames.
  const std::size_t width = header.compressed() ? 2 : 4, reserved = header.compressed() ? 4 : 0;
  const std::size_t features = header.frame_bytes / width;
  if (header.frame_bytes % width != 0 || header.frames < reserved) file.refuse("has a damaged HTK header");
  check_features(file, features);
  file.require_size(size,
                    header_bytes + header.frames * header.frame_bytes + (header.has_checksum() ? 2 : 0));
  const auto wanted = segment_of(file, options, header.frames - reserved, features,
                                 1e7 / static_cast<double>(header.period_100ns));

  const std::string scaling = file.read(reserved * header.frame_bytes);
  file.seek(header_bytes + (reserved + wanted.first) * header.frame_bytes);
  const std::string data = file.read(wanted.count * header.frame_bytes);
  file.require_size(scaling.size() + data.size(), (reserved + wanted.count) * header.frame_bytes);
  return gather(file, wanted.count, features, [&](std::size_t frame, std::size_t feature) {
    const std::size_t at = width * (frame * features + feature);
    if (!header.compressed()) return number_at<float>(data, at, big);
    return (number_at<std::int16_t>(data, at, big) +
            number_at<float>(scaling, 4 * (features + feature), big)) /
           number_at<float>(scaling, 4 * feature, big);
  });
}

inline std::string head_of(input_file& file) {
  file.measure();
  return file.read(12);
}

}  // namespace detail

/// Whether the content, whatever the name, is that of a .npy or HTK feature file.
inline bool holds_features(input_file& file) {
  const std::string head = detail::head_of(file);
  return detail::is_npy(head) || detail::is_htk(head);
}

/// Frames x features. Throws `unusable_input`, naming the file and the cause.
inline matrix<float> read_features(input_file file, const read_options& options = {}) {
  if (!holds_features(file)) file.refuse("is neither a .npy nor an HTK feature file");
  return detail::is_npy(detail::head_of(file)) ? detail::read_npy(file, options)
                                               : detail::read_htk(file, options);
}

}  // namespace sayso::io

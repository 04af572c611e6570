#pragma once

#include <cstddef>
#include <cwchar>
#include <locale>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sayso/io/input_file.hpp"

namespace sayso::io {

/// The longest line, or row, of a table.
inline constexpr std::size_t max_row_bytes = std::size_t{1} << 20U;

namespace detail {

inline bool is_utf8_text(std::string_view text) {
  unsigned char unusual = 0;  // the top bit is set by NUL and by all but ASCII
  for (const char each : text) unusual |= static_cast<unsigned char>(each | (each - 1));
  if (unusual < 0x80) return true;
  std::mbstate_t state{};
  const auto* const begin = reinterpret_cast<const char8_t*>(text.data());
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  return text.find('\0') == std::string_view::npos &&
         std::cmp_equal(utf8.length(state, begin, begin + text.size(), text.size()), text.size());
}

/// Streams the lines of UTF-8 text, which may end in LF, CRLF or CR.
class line_reader {
 public:
  explicit line_reader(input_file file) : file_(std::move(file)) {}

  [[nodiscard]] const input_file& file() const { return file_; }
  /// Of the line last returned, counted from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

  /// The next line with its ending, valid until the next call.
  std::optional<std::string_view> next() {
    std::size_t length = line_length();
    while (length == 0 && refill()) length = line_length();
    if (length == 0) length = buffer_.size() - begin_;
    if (length == 0) return std::nullopt;
    const std::string_view line(buffer_.data() + std::exchange(begin_, begin_ + length), length);
    ++number_;
    if (!is_utf8_text(line))
      file_.refuse("line ", number_,
                   " is not UTF-8 text; save the file as UTF-8 (\"CSV UTF-8\" in a spreadsheet)");
    return line;
  }

  /// Keeps every line from the start of the file in memory, or stops doing so.
  void keep_lines(bool keep) { keep_ = keep; }

  /// Only while lines are kept.
  void rewind() { begin_ = number_ = 0; }

 private:
  /// 0 if the buffer does not hold a whole line.
  [[nodiscard]] std::size_t line_length() const {
    const auto rest = std::string_view(buffer_).substr(begin_);
    const auto feed = rest.find('\n');
    const auto carriage = rest.substr(0, feed).find('\r');
    if (carriage != std::string_view::npos && carriage + 1 != feed && carriage + 1 < rest.size())
      return carriage + 1;
    return feed == std::string_view::npos ? 0 : feed + 1;
  }

  bool refill() {
    constexpr std::size_t block_bytes = 4096;
    if (!keep_) buffer_.erase(0, std::exchange(begin_, 0));
    const std::size_t held = buffer_.size();
    if (held - begin_ > max_row_bytes)
      file_.refuse("line ", number_ + 1, " is longer than ", max_row_bytes, " bytes");
    buffer_.resize(held + block_bytes);
    buffer_.resize(held + file_.read(&buffer_[held], block_bytes));
    return buffer_.size() > held;
  }

  input_file file_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t number_ = 0;
  bool keep_ = false;
};

}  // namespace detail
}  // namespace sayso::io

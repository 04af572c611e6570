// Opening what users name as input: a file, a pipe, or "-" for standard input.
#pragma once

#include <array>
#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <system_error>
#include <utility>

#include "sayso/core/errors.hpp"

namespace sayso::io {

/// The most that is taken from a pipe, for the formats that must be held in memory to be decoded.
inline constexpr std::size_t max_piped_bytes = std::size_t{128} << 20U;

/// A stream of bytes, and the name by which messages call it.
class input_file {
 public:
  explicit input_file(const std::filesystem::path& path)
      : name_(path == "-" ? "standard input" : path.string()) {
    if (path == "-") return;
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    if (std::filesystem::is_directory(status)) refuse("is a folder, not a file");
    auto file = std::make_unique<std::filebuf>();
    if (file->open(path, std::ios::in | std::ios::binary) == nullptr)
      refuse("cannot be opened: ", std::generic_category().message(errno));
    owned_ = std::move(file);
    seekable_ = std::filesystem::is_regular_file(status);
  }

  static input_file from_bytes(std::string bytes, std::string name = "memory") {
    input_file result("-");
    result.name_ = std::move(name);
    result.hold(std::move(bytes));
    return result;
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::streambuf& bytes() { return owned_ ? *owned_ : *std::cin.rdbuf(); }

  /// Reads up to `count` bytes, and fewer only at the end.
  std::size_t read(char* into, std::size_t count) {
    try {
      return static_cast<std::size_t>(bytes().sgetn(into, static_cast<std::streamsize>(count)));
    } catch (const std::ios::failure& failure) {
      refuse("cannot be read: ", failure.code().message());
    }
  }

  std::string read(std::size_t count) {
    std::string text(count, '\0');
    text.resize(read(text.data(), count));
    return text;
  }

  /// The size in bytes. Rewinds, which for a pipe means reading it all into memory first.
  std::size_t measure() {
    if (!seekable_) drain();
    const std::streamoff size = bytes().pubseekoff(0, std::ios::end, std::ios::in);
    seek(0);
    return size < 0 ? 0 : static_cast<std::size_t>(size);
  }

  /// Only after `measure`.
  void seek(std::size_t offset) { bytes().pubseekpos(static_cast<std::streamoff>(offset), std::ios::in); }

  void require_size(std::size_t size, std::size_t announced) const {
    if (size != announced)
      refuse(size < announced ? "is truncated: " : "is damaged: ", size,
             " bytes, where its header announces ", announced);
  }

  /// Throws `unusable_input` with the file's name before the cause.
  template <class... Parts>
  [[noreturn]] void refuse(reason why, const Parts&... cause) const {
    throw unusable_input(why, name_, ": ", cause...);
  }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... cause) const {
    refuse(reason::unreadable, cause...);
  }

 private:
  void hold(std::string content) {
    owned_ = std::make_unique<std::stringbuf>(std::move(content), std::ios::in);
    seekable_ = true;
  }

  void drain() {
    std::string content;
    std::array<char, 65536> block{};
    while (const std::size_t count = read(block.data(), block.size())) {
      if (content.size() + count > max_piped_bytes)
        refuse(reason::too_long, "more than ", max_piped_bytes >> 20U, " MiB came through a pipe");
      content.append(block.data(), count);
    }
    hold(std::move(content));
  }

  std::string name_;
  std::unique_ptr<std::streambuf> owned_;
  bool seekable_ = false;
};

}  // namespace sayso::io

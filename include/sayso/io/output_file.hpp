// Writing a file whole or not at all.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "sayso/core/errors.hpp"

namespace sayso::io {

struct output_options {
  bool replace = true;      ///< if false, an existing file is an error (std::errc::file_exists)
  bool owner_only = false;  ///< mode 0600, from the first byte on
};

/// Bytes go to a temporary file beside the target, which takes the target's name on `commit`. So a kill, an
/// exception or a full disk leaves the old file whole. "-" (standard output), pipes and devices are written
/// directly. Failures throw std::system_error.
class output_file {
 public:
  explicit output_file(std::filesystem::path path, const output_options& options = {})
      : path_(std::move(path)), replace_(options.replace) {
    std::error_code ignored;
    const auto status = std::filesystem::status(path_, ignored);
    if (path_ == "-" || path_ == "/dev/stdout") {
      descriptor_ = ::dup(STDOUT_FILENO);
    } else if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
      descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
      if (std::filesystem::exists(status) && !replace_) fail(EEXIST);
      target_ = std::filesystem::exists(status) ? std::filesystem::canonical(path_) : path_;
      temporary_ = message(target_.string(), ".partial-", std::random_device{}());
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                           options.owner_only ? 0600 : 0666);
    }
    if (descriptor_ < 0) fail(errno);
  }

  output_file(const output_file&) = delete;
  output_file& operator=(const output_file&) = delete;

  ~output_file() {
    ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  void write(std::string_view bytes) {
    constexpr std::size_t buffer_bytes = 65536;
    if (pending_.size() + bytes.size() > buffer_bytes) flush();
    if (bytes.size() > buffer_bytes)
      write_through(bytes);
    else
      pending_ += bytes;
  }

  void commit() {
    flush();
    if (temporary_.empty()) return;
    if (::fsync(descriptor_) != 0) fail(errno);
    if (!replace_) {
      // Unlike rename, link fails if the name is taken, so of two racing writers one is told.
      if (::link(temporary_.c_str(), target_.c_str()) == 0) return;
      // FAT and some network drives have no links. There an empty file claims the name.
      const int claim = ::open(target_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
      if (claim < 0) fail(errno);
      ::close(claim);
    }
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  }

 private:
  [[noreturn]] void fail(int code) const {
    throw std::system_error(code, std::generic_category(), message(path_.string(), ": cannot be written"));
  }

  void flush() {
    write_through(pending_);
    pending_.clear();
  }

  void write_through(std::string_view bytes) {
    while (!bytes.empty()) {
      const auto written = ::write(descriptor_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) fail(errno);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
  }

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< with symbolic links followed
  std::filesystem::path temporary_;
  bool replace_;
  int descriptor_ = -1;
  std::string pending_;
};

inline void write_file(const std::filesystem::path& path, std::string_view bytes,
                       const output_options& options = {}) {
  output_file file(path, options);
  file.write(bytes);
  file.commit();
}

}  // namespace sayso::io

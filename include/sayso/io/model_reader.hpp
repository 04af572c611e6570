// Opening model files. It stands apart from saving them, which a program with a built-in model need not
// compile.
#pragma once

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "sayso/core/errors.hpp"
#include "sayso/io/detail/bytes.hpp"
#include "sayso/io/detail/decode.hpp"
#include "sayso/io/input_file.hpp"

namespace sayso::io {

inline constexpr std::uint32_t model_format_version = 1;
inline constexpr std::size_t max_model_bytes = std::size_t{512} << 20U;

namespace detail {

inline constexpr std::string_view model_magic = "\x89SAYSO\r\n";
inline constexpr std::size_t model_header_bytes = 32;

inline std::uint32_t checksum_of(std::string_view bytes, std::uint32_t so_far = 0) {
  if (bytes.empty()) return so_far;
  return static_cast<std::uint32_t>(
      crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace detail

/// A model file, read and checked, but not yet given a type. Errors are `unusable_input`.
class model_file {
 public:
  explicit model_file(const std::filesystem::path& path) : model_file(input_file(path)) {}

  explicit model_file(input_file file) : name_(file.name()) {
    read_content(file);
    try {
      const auto tree = std::string_view(content_).substr(0, tree_bytes_);
      detail::check_cbor_limits(tree);
      root_ = detail::node::from_cbor(tree.begin(), tree.end());
      detail::document_reader reader({});
      kind_ = detail::document_reader::text(reader.enter(root_, "kind"));
      system_ = detail::document_reader::text(reader.enter(root_, "system"));
    } catch (const std::exception& error) {
      file.refuse("is a malformed model file: ", error.what());
    }
  }

  [[nodiscard]] const std::string& kind() const { return kind_; }
  [[nodiscard]] const std::string& system() const { return system_; }
  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] std::size_t size_bytes() const { return detail::model_header_bytes + content_.size(); }

  void require_kind(std::string_view kind) const {
    if (kind_ != kind)
      throw unusable_input(reason::unreadable, name_, ": holds a ", kind_, " model, where a ", kind,
                           " model is needed");
  }

  /// Fields that T does not list are ignored, so a struct with some of them loads a part of the file.
  template <class T>
  [[nodiscard]] T get() const {
    detail::document_reader reader(std::string_view(content_).substr(tree_bytes_));
    try {
      return detail::decode<T>(reader.enter(root_, "model"), reader);
    } catch (const std::exception& error) {
      throw unusable_input(reason::unreadable, name_, ": does not match the model asked for, at ",
                           reader.place(), ": ", error.what());
    }
  }

 private:
  void read_content(input_file& file) {
    const std::size_t size = file.measure();
    const std::string header = file.read(detail::model_header_bytes);
    if (size == 0) file.refuse("is empty");
    if (!header.starts_with(detail::model_magic.substr(0, size))) file.refuse("is not a sayso model file");
    if (header.size() < detail::model_header_bytes) file.refuse("is truncated inside its header");
    version_ = detail::number_at<std::uint32_t>(header, 8);
    if (version_ == 0) file.refuse("is damaged: there is no format version 0");
    if (version_ > model_format_version)
      file.refuse("has format version ", version_, ", newer than this program's ", model_format_version);
    const auto tree_bytes = detail::number_at<std::uint64_t>(header, 16);
    const auto array_bytes = detail::number_at<std::uint64_t>(header, 24);
    if (size > max_model_bytes || tree_bytes > max_model_bytes || array_bytes > max_model_bytes)
      file.refuse(reason::too_long, "is, or claims to be, larger than the limit of ", max_model_bytes >> 20U,
                  " MiB");
    file.require_size(size, header.size() + tree_bytes + array_bytes);
    content_ = file.read(size - header.size());
    file.require_size(header.size() + content_.size(), size);
    if (detail::checksum_of(content_) != detail::number_at<std::uint32_t>(header, 12))
      file.refuse("is damaged or altered: its checksum does not match");
    tree_bytes_ = tree_bytes;
  }

  std::string name_;
  std::string content_;  ///< the tree, then the arrays
  std::size_t tree_bytes_ = 0;
  std::uint32_t version_ = 0;
  detail::node root_;
  std::string kind_;
  std::string system_;
};

template <class T>
T from_bytes(std::string bytes) {
  return model_file(input_file::from_bytes(std::move(bytes), "the model")).get<T>();
}

template <class T>
T load(const std::filesystem::path& path) {
  return model_file(path).get<T>();
}

}  // namespace sayso::io

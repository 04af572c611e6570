// Model files: any storable value, with a version and a checksum. docs/file-formats.md has the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "sayso/io/detail/encode.hpp"
#include "sayso/io/model_reader.hpp"
#include "sayso/io/output_file.hpp"

namespace sayso::io {

struct save_options {
  std::string kind{};    ///< "world" or "speaker"
  std::string system{};  ///< tells a program which type to load
  bool replace = false;  ///< if false, an existing file is an error (std::errc::file_exists)
};

namespace detail {

/// Puts the header before the tree and the arrays.
inline std::string seal(std::string_view tree, std::string_view arrays) {
  std::string bytes(model_magic);
  const std::uint32_t checksum = checksum_of(arrays, checksum_of(tree));
  const std::uint64_t tree_bytes = tree.size(), array_bytes = arrays.size();
  append_little_endian(bytes, &model_format_version);
  append_little_endian(bytes, &checksum);
  append_little_endian(bytes, &tree_bytes);
  append_little_endian(bytes, &array_bytes);
  bytes.reserve(bytes.size() + tree.size() + arrays.size());
  bytes.append(tree).append(arrays);
  return bytes;
}

/// What could not be loaded again is not written.
inline std::string model_bytes(node model, const document_writer& writer, const save_options& options) {
  node root;
  root["kind"] = options.kind;
  root["system"] = options.system;
  root["model"] = std::move(model);
  std::string tree;
  node::to_cbor(root, tree);
  check_cbor_limits(tree);
  require(model_header_bytes + tree.size() + writer.arrays().size() <= max_model_bytes,
          "the model is larger than the limit of ", max_model_bytes >> 20U, " MiB");
  return seal(tree, writer.arrays());
}

}  // namespace detail

template <class T>
std::string to_bytes(const T& value, const save_options& options = {}) {
  detail::document_writer writer;
  detail::node model;
  detail::encode(value, model, writer);
  return detail::model_bytes(std::move(model), writer, options);
}

/// Atomic, and readable by the owner only: speaker files and the cohorts in world files are biometric data.
template <class T>
void save(const std::filesystem::path& path, const T& value, const save_options& options = {}) {
  write_file(path, to_bytes(value, options), {.replace = options.replace, .owner_only = true});
}

}  // namespace sayso::io

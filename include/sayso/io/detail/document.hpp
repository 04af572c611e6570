// A model as a tree of CBOR values and a block of raw arrays. Nothing here depends on the model's type,
// which keeps the code that is compiled for each type small.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/errors.hpp"

namespace sayso::io {

inline constexpr std::size_t max_model_depth = 128;
inline constexpr std::size_t max_model_items = std::size_t{1} << 22U;

namespace detail {

using node = nlohmann::json;

/// The parser recurses and allocates as its input tells it to, so the items are walked first (RFC 8949, 3).
inline void check_cbor_limits(std::string_view bytes) {
  std::vector<std::uint64_t> unread{1};  // of the items in each open array or map
  for (std::size_t items = 1; !unread.empty(); ++items) {
    require(items <= max_model_items, "it has more than ", max_model_items, " items");
    require(unread.size() <= max_model_depth, "it is nested more than ", max_model_depth, " deep");
    require(!bytes.empty(), "an item is missing");
    const unsigned type = static_cast<unsigned char>(bytes[0]) >> 5U;
    const unsigned detail = static_cast<unsigned char>(bytes[0]) & 31U;
    const std::size_t width = detail < 24 ? 0 : std::size_t{1} << (detail - 24);
    require(detail < 28 && width < bytes.size(), "an item has no definite length");
    std::uint64_t count = width == 0 ? detail : 0;
    for (const char each : bytes.substr(1, width)) count = count << 8U | static_cast<unsigned char>(each);
    bytes.remove_prefix(1 + width);
    --unread.back();
    constexpr unsigned byte_string = 2, text_string = 3, array = 4, map = 5;
    if (type >= byte_string && type <= map) require(count <= bytes.size(), "an item is longer than the file");
    if (type == byte_string || type == text_string) bytes.remove_prefix(count);
    if (type == array || type == map) unread.push_back(type == map ? 2 * count : count);
    while (!unread.empty() && unread.back() == 0) unread.pop_back();
  }
}

/// An array's element type, as NumPy names it: 'f', 'i' or 'u', then the width in bytes.
struct element_type {
  char kind;
  std::size_t width;

  [[nodiscard]] std::string name() const { return message(kind, width); }
};

/// Checked access. A failed check throws std::invalid_argument, and `place` then says where.
class document_reader {
 public:
  explicit document_reader(std::string_view arrays) : arrays_(arrays), unclaimed_(arrays.size()) {}

  [[nodiscard]] std::string place() const {
    std::string text;
    for (const auto name : trail_) text.append(text.empty() ? "" : ".").append(name);
    return text;
  }

  const node& enter(const node& object, std::string_view name) {
    const auto found = object.find(std::string(name));
    require(found != object.end(), "'", name, "' is missing");
    trail_.push_back(name);
    return *found;
  }

  /// A policy or scorer is stored as {name: value}.
  const node& enter_named(const node& object, std::string_view name) {
    if (object.is_object() && object.size() == 1)
      require(object.begin().key() == name, "it was made with '", object.begin().key(), "', not '", name,
              "'");
    return enter(object, name);
  }

  void leave() { trail_.pop_back(); }

  static std::span<const node> items(const node& list) {
    require(list.is_array(), "a list is expected");
    return list.get_ref<const node::array_t&>();
  }

  static std::span<const node> items(const node& list, std::size_t count) {
    require(items(list).size() == count, count, " items are expected, not ", list.size());
    return items(list);
  }

  static bool boolean(const node& value) {
    require(value.is_boolean(), "true or false is expected");
    return value.get<bool>();
  }

  static double real(const node& value) {
    require(value.is_number_float(), "a real number is expected");
    return value.get<double>();
  }

  static std::uint64_t natural(const node& value, std::uint64_t most) {
    require(value.is_number_unsigned() && value.get<std::uint64_t>() <= most, "a count up to ", most,
            " is expected");
    return value.get<std::uint64_t>();
  }

  static std::int64_t integer(const node& value, std::int64_t most) {
    if (value.is_number_unsigned())
      return static_cast<std::int64_t>(natural(value, static_cast<std::uint64_t>(most)));
    require(value.is_number_integer() && value.get<std::int64_t>() >= -most - 1 &&
                value.get<std::int64_t>() <= most,
            "an integer within ", most, " of 0 is expected");
    return value.get<std::int64_t>();
  }

  static const std::string& text(const node& value) {
    require(value.is_string(), "text is expected");
    return value.get_ref<const std::string&>();
  }

  /// Fills in the shape and returns the array's bytes. All arrays together may claim the block only once,
  /// so a small file cannot ask for much memory.
  std::string_view array(const node& reference, element_type type, std::span<std::size_t> shape) {
    const auto parts = items(reference, 2 + shape.size());
    require(text(parts[0]) == type.name(), "its numbers are ", text(parts[0]), ", not ", type.name());
    const std::size_t offset = natural(parts[1], arrays_.size());
    std::size_t bytes = type.width;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      shape[axis] = natural(parts[2 + axis], max_model_items + arrays_.size());
      require(shape[axis] == 0 || bytes <= SIZE_MAX / shape[axis], "an array is larger than the file");
      bytes *= shape[axis];
    }
    require(bytes <= unclaimed_ && bytes <= arrays_.size() - offset, "an array is larger than the file");
    unclaimed_ -= bytes;
    return arrays_.substr(offset, bytes);
  }

 private:
  std::string_view arrays_;
  std::size_t unclaimed_;
  std::vector<std::string_view> trail_;
};

}  // namespace detail
}  // namespace sayso::io

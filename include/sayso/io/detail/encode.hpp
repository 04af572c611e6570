// Turns any storable value into a document.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "sayso/io/detail/bytes.hpp"
#include "sayso/io/detail/storable.hpp"

namespace sayso::io::detail {

class document_writer {
 public:
  /// Stores the numbers in the block, and returns [type, offset, extent...].
  node array(element_type type, const void* numbers, std::span<const std::size_t> shape) {
    node reference = node::array({type.name(), arrays_.size()});
    std::size_t count = 1;
    for (const std::size_t extent : shape) {
      reference.push_back(extent);
      count *= extent;
    }
    const std::size_t offset = arrays_.size();
    arrays_.resize(offset + count * type.width);
    copy_numbers(numbers, arrays_.data() + offset, count, type.width, std::endian::little);
    return reference;
  }

  static node& field(node& object, std::string_view name) { return object[std::string(name)]; }

  [[nodiscard]] const std::string& arrays() const { return arrays_; }

 private:
  std::string arrays_;
};

template <class T>
void encode(const T& value, node& into, document_writer& writer);

template <class T>
void encode_content(const T& value, node& into, document_writer& writer) {
  const auto append = [&](const auto& item) { encode(item, into.emplace_back(), writer); };
  if constexpr (std::same_as<T, bool> || std::same_as<T, std::string>) {
    into = value;
  } else if constexpr (std::is_enum_v<T>) {
    encode(static_cast<std::underlying_type_t<T>>(value), into, writer);
  } else if constexpr (std::floating_point<T>) {
    into = static_cast<double>(value);
  } else if constexpr (std::integral<T>) {
    into = static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(value);
  } else if constexpr (has_fields<T>) {
    T::fields(value, [&](std::string_view name, const auto& field) {
      encode(field, document_writer::field(into, name), writer);
    });
  } else if constexpr (has_parameters<T>) {
    encode(value.parameters(), into, writer);
  } else if constexpr (number_tensor<T>) {
    into = writer.array(element_type_of<typename T::value_type>, value.data(), value.shape());
  } else if constexpr (number_vector<T>) {
    into = writer.array(element_type_of<typename T::value_type>, value.data(), std::array{value.size()});
  } else if constexpr (variant_like<T>) {
    append(value.index());
    std::visit(append, value);
  } else if constexpr (optional_like<T>) {
    into = node::array();
    if (value) append(*value);
  } else if constexpr (container<T>) {
    into = node::array();
    for (const typename T::value_type& item : value) append(item);
  } else if constexpr (tuple_like<T>) {
    into = node::array();
    std::apply([&](const auto&... items) { (append(items), ...); }, value);
  } else {
    static_assert(std::is_empty_v<T>,
                  "to be stored, a type needs fields() or parameters(): see core/stored.hpp");
  }
}

template <class T>
void encode(const T& value, node& into, document_writer& writer) {
  if constexpr (has_name<T>)
    encode_content(value, document_writer::field(into, T::name), writer);
  else
    encode_content(value, into, writer);
}

}  // namespace sayso::io::detail

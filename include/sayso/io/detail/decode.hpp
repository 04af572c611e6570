// Turns a document back into a storable value.
#pragma once

#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "sayso/io/detail/bytes.hpp"
#include "sayso/io/detail/storable.hpp"

namespace sayso::io::detail {

/// The type that owns what T shows: without const and references, also inside a tuple or a map's pair.
template <class T>
struct owning : std::type_identity<T> {};
template <class T>
using owning_t = typename owning<std::remove_cvref_t<T>>::type;
template <class... Items>
struct owning<std::tuple<Items...>> : std::type_identity<std::tuple<owning_t<Items>...>> {};
template <class First, class Second>
struct owning<std::pair<First, Second>> : std::type_identity<std::pair<owning_t<First>, owning_t<Second>>> {};

template <class T>
T decode(const node& from, document_reader& reader);

template <class T>
T decode_array(const node& from, document_reader& reader) {
  constexpr element_type type = element_type_of<typename T::value_type>;
  T values;
  std::string_view bytes;
  if constexpr (number_tensor<T>) {
    typename T::shape_type shape{};
    bytes = reader.array(from, type, shape);
    values.resize(shape);
  } else {
    std::size_t size = 0;
    bytes = reader.array(from, type, {&size, 1});
    values.resize(size);
  }
  copy_numbers(bytes.data(), values.data(), values.size(), type.width, std::endian::little);
  return values;
}

template <class T, std::size_t Index = 0>
T decode_alternative(std::size_t index, const node& from, document_reader& reader) {
  if constexpr (Index + 1 < std::variant_size_v<T>)
    if (index != Index) return decode_alternative<T, Index + 1>(index, from, reader);
  return T(std::in_place_index<Index>, decode<std::variant_alternative_t<Index, T>>(from, reader));
}

template <class T, std::size_t... Index>
T decode_tuple(const node& from, document_reader& reader, std::index_sequence<Index...> /*indices*/) {
  [[maybe_unused]] const auto items = document_reader::items(from, sizeof...(Index));
  return T{decode<std::tuple_element_t<Index, T>>(items[Index], reader)...};
}

template <class T>
[[gnu::cold]] T decode_content(const node& from, document_reader& reader) {
  if constexpr (std::same_as<T, bool>) {
    return document_reader::boolean(from);
  } else if constexpr (std::same_as<T, std::string>) {
    return document_reader::text(from);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(decode<std::underlying_type_t<T>>(from, reader));
  } else if constexpr (std::floating_point<T>) {
    return static_cast<T>(document_reader::real(from));
  } else if constexpr (std::unsigned_integral<T>) {
    return static_cast<T>(document_reader::natural(from, std::numeric_limits<T>::max()));
  } else if constexpr (std::signed_integral<T>) {
    return static_cast<T>(document_reader::integer(from, std::numeric_limits<T>::max()));
  } else if constexpr (has_fields<T>) {
    T value{};  // a member that has no default constructor belongs in parameters(), as part of a tuple
    T::fields(value, [&]<class Field>(std::string_view name, Field& field) {
      field = decode<Field>(reader.enter(from, name), reader);
      reader.leave();
    });
    return value;
  } else if constexpr (has_parameters<T>) {
    return T(decode<owning_t<decltype(std::declval<const T&>().parameters())>>(from, reader));
  } else if constexpr (number_tensor<T> || number_vector<T>) {
    return decode_array<T>(from, reader);
  } else if constexpr (variant_like<T>) {
    const auto items = document_reader::items(from, 2);
    return decode_alternative<T>(document_reader::natural(items[0], std::variant_size_v<T> - 1), items[1],
                                 reader);
  } else if constexpr (optional_like<T>) {
    if (document_reader::items(from).empty()) return std::nullopt;
    return T(std::in_place, decode<typename T::value_type>(document_reader::items(from, 1)[0], reader));
  } else if constexpr (tuple_like<T>) {
    return decode_tuple<T>(from, reader, std::make_index_sequence<std::tuple_size_v<T>>{});
  } else if constexpr (container<T>) {
    T values;
    for (const node& each : document_reader::items(from)) {
      auto item = decode<owning_t<typename T::value_type>>(each, reader);
      if constexpr (requires { typename T::key_type; })
        values.insert(std::move(item));
      else
        values.push_back(std::move(item));
    }
    return values;
  } else {
    static_assert(std::is_empty_v<T>,
                  "to be stored, a type needs fields() or parameters(): see core/stored.hpp");
    return T{};
  }
}

template <class T>
T decode(const node& from, document_reader& reader) {
  if constexpr (has_name<T>) {
    T value = decode_content<T>(reader.enter_named(from, T::name), reader);
    reader.leave();
    return value;
  } else {
    return decode_content<T>(from, reader);
  }
}

}  // namespace sayso::io::detail

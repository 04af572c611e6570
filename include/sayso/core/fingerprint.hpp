#pragma once

#include <bit>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>

#include "sayso/core/matrix.hpp"
#include "sayso/core/stored.hpp"

namespace sayso {

/// A hash of every number and name in a storable value (FNV-1a, a number at a time). It tells models apart;
/// it is no defence against forgery.
template <class T>
std::uint64_t fingerprint_of(const T& value, std::uint64_t hash = 0xcbf29ce484222325) {
  const auto add = [&hash](const auto& part) { hash = fingerprint_of(part, hash); };
  if constexpr (has_name<T>) add(std::string_view(T::name));
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>)
    hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(static_cast<double>(value))) * 0x100000001b3, 29);
  else if constexpr (has_fields<T>)
    T::fields(value, [&add](std::string_view, const auto& field) { add(field); });
  else if constexpr (has_parameters<T>)
    add(value.parameters());
  else if constexpr (expression<T>)
    add(value.storage());
  else if constexpr (std::ranges::range<T>)
    for (const auto& item : value) add(item);
  else if constexpr (requires { value.has_value(); }) {
    if (value) add(*value);
  } else if constexpr (requires { value.valueless_by_exception(); })
    std::visit(add, value);
  else if constexpr (requires { std::tuple_size<T>::value; })
    std::apply([&](const auto&... items) { (add(items), ...); }, value);
  return hash;
}

}  // namespace sayso

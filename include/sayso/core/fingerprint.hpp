#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#include "sayso/core/matrix.hpp"
#include "sayso/core/stored.hpp"

namespace sayso {

namespace detail {

/// FNV-1a, a number at a time.
struct hasher {
  std::uint64_t hash;

  template <class T>
  void operator()(const T& value) {
    if constexpr (has_name<T>) add_all(std::string_view(T::name));
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>)
      hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(static_cast<double>(value))) * 0x100000001b3, 29);
    else if constexpr (has_fields<T>)
      T::fields(value, *this);
    else if constexpr (has_parameters<T>)
      (*this)(value.parameters());
    else if constexpr (expression<T>)
      (*this)(value.storage());
    else if constexpr (requires { value.begin(); } || std::is_array_v<T>)
      add_all(value);
    else if constexpr (requires { value.has_value(); }) {
      if (value) (*this)(*value);
    } else if constexpr (requires { value.valueless_by_exception(); })
      std::visit(*this, value);
    else if constexpr (requires { std::tuple_size<T>::value; })
      add_items(value, std::make_index_sequence<std::tuple_size_v<T>>{});
  }

  /// A field. Its name is not hashed.
  void operator()(std::string_view /*name*/, const auto& field) { (*this)(field); }

  [[gnu::noinline]] void add_all(const auto& items) {
    for (const auto& item : items) (*this)(item);
  }

  template <std::size_t... Index>
  void add_items(const auto& items, std::index_sequence<Index...> /*indices*/) {
    ((*this)(std::get<Index>(items)), ...);
  }
};

}  // namespace detail

/// A hash of every number and name in a storable value. It tells models apart; it is no defence against
/// forgery.
template <class T>
std::uint64_t fingerprint_of(const T& value, std::uint64_t hash = 0xcbf29ce484222325) {
  detail::hasher all{hash};
  all(value);
  return all.hash;
}

}  // namespace sayso

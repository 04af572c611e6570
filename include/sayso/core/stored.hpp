// How a type says what it is made of, so that sayso::io can save it without the type knowing of files.
// Numbers, enums, strings, tensors, and vector, array, map, optional, pair, tuple and variant of storable
// types are storable as they are. So is a type with no data.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>

namespace sayso {

/// An aggregate that lists its members:
///
///     static void fields(auto& self, auto&& visit) { visit("means", self.means); ... }
template <class T>
concept has_fields = requires(T& value) { T::fields(value, [](std::string_view, auto&) {}); };

/// A class with invariants or derived data. It hands out `parameters()`, and is rebuilt by a constructor
/// that takes them and checks them, since a file may hold anything.
template <class T>
concept has_parameters = requires(const T& value) { T(value.parameters()); };

/// A policy or scorer with `static constexpr std::string_view name`. The name is stored with it, so that a
/// file cannot be loaded into another composition.
template <class T>
concept has_name = requires {
  { T::name } -> std::convertible_to<std::string_view>;
  requires !std::is_member_pointer_v<decltype(&T::name)>;
};

}  // namespace sayso

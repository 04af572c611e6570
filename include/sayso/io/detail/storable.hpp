// The kinds of storable value (core/stored.hpp) that a document tells apart.
#pragma once

#include <concepts>
#include <optional>
#include <tuple>
#include <type_traits>
#include <variant>

#include "sayso/core/matrix.hpp"
#include "sayso/core/stored.hpp"
#include "sayso/io/detail/document.hpp"

namespace sayso::io::detail {

template <class T>
concept array_element = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

template <class T>
concept number_tensor = expression<T> && array_element<typename T::value_type> &&
                        (T::static_layout == xt::layout_type::row_major);

template <class T>
concept number_vector = array_element<typename T::value_type> && requires(T values) {
  values.resize(0);
  values.data();
};

template <class T>
concept container = requires(T values) {
  typename T::value_type;
  values.begin();
};

template <class T>
concept optional_like = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept variant_like = requires { std::variant_size<T>::value; };

template <class T>
concept tuple_like = requires { std::tuple_size<T>::value; };

template <array_element T>
inline constexpr element_type element_type_of{std::floating_point<T> ? 'f'
                                              : std::is_signed_v<T>  ? 'i'
                                                                     : 'u',
                                              sizeof(T)};

}  // namespace sayso::io::detail

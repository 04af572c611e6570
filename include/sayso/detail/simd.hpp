// The only door to xsimd: evens out its renames between versions 8.1 and 14.
#pragma once

// g++ 12 warns inside its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include <cmath>
#include <concepts>
#include <cstddef>
#include <vector>

namespace sayso::detail {

/// The widest vector of T that the compiler's flags allow.
template <std::floating_point T>
using batch = xsimd::batch<T>;

template <std::floating_point T>
inline constexpr std::size_t lanes = batch<T>::size;

/// Aligned to a cache line, so that a container's type does not depend on the instruction set.
template <class T>
using aligned_allocator = xsimd::aligned_allocator<T, 64>;

template <class T>
using aligned_vector = std::vector<T, aligned_allocator<T>>;

/// The least multiple of `step` that is at least `count`.
constexpr std::size_t round_up(std::size_t count, std::size_t step) {
  return (count + step - 1) / step * step;
}

template <std::floating_point T>
T sum_of_lanes(const batch<T>& values) {
#if XSIMD_VERSION_MAJOR >= 9
  return xsimd::reduce_add(values);
#else
  return xsimd::hadd(values);
#endif
}

#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add = false;
#endif

/// x * y + z, in one instruction where there is one. xsimd 8 lacks it for AVX-512, and clang only fuses what
/// stands in a single expression.
template <class V>
V multiply_add(const V& x, const V& y, const V& z) {
  if constexpr (std::floating_point<V>)
    return has_fused_multiply_add ? std::fma(x, y, z) : x * y + z;
  else if constexpr (XSIMD_VERSION_MAJOR < 9 && sizeof(V) == 64)
    return x.data * y.data + z.data;
  else
    return xsimd::fma(x, y, z);
}

/// An aligned load whose value stays in a register. g++ otherwise repeats a load in every instruction that
/// uses it, which halves the speed of a kernel that was blocked to share it.
template <std::floating_point T>
batch<T> load_once(const T* aligned) {
  const auto value = *reinterpret_cast<const volatile typename batch<T>::register_type*>(aligned);
  return value;
}

}  // namespace sayso::detail

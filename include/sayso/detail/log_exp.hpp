// Vector log and exp without the special cases. Those of xsimd 8.1 do not compile at g++ -O0 with AVX.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>

#include "sayso/detail/simd.hpp"

namespace sayso::detail {

/// The bits of a batch, as the compiler's own vectors, since xsimd's casts change between versions.
template <std::floating_point T>
struct float_bits {
  using integer = std::conditional_t<std::same_as<T, float>, std::int32_t, std::int64_t>;
  using integers [[gnu::vector_size(sizeof(batch<T>))]] = integer;
  using reals [[gnu::vector_size(sizeof(batch<T>))]] = T;

  static constexpr int mantissa = std::numeric_limits<T>::digits - 1;

  static constexpr integer of(T value) { return std::bit_cast<integer>(value); }
  static integers of(const batch<T>& values) { return __builtin_bit_cast(integers, values.data); }
  static batch<T> from(integers bits) { return __builtin_bit_cast(typename batch<T>::register_type, bits); }
  static batch<T> converted(integers whole) {
    return __builtin_bit_cast(typename batch<T>::register_type, __builtin_convertvector(whole, reals));
  }
};

/// The sum over k < Terms of coefficient(k) x^k.
template <std::size_t Terms, std::floating_point T, class Coefficient>
[[gnu::always_inline]] inline batch<T> power_series(const batch<T>& x, Coefficient /*coefficient*/) {
  constexpr auto coefficients = [] {
    std::array<T, Terms> values{};
    for (std::size_t k = 0; k < Terms; ++k) values[k] = static_cast<T>(Coefficient{}(static_cast<double>(k)));
    return values;
  }();
  batch<T> sum(coefficients[Terms - 1]);
#pragma GCC unroll 16
  for (std::size_t k = 2; k <= Terms; ++k) sum = xsimd::fma(sum, x, batch<T>(coefficients[Terms - k]));
  return sum;
}

/// For positive normal numbers; NaN and infinity give NaN. With x = 2^e m and m near 1,
/// log x = e log 2 + 2 atanh((m - 1) / (m + 1)).
template <std::floating_point T>
[[gnu::always_inline]] inline batch<T> log_of(const batch<T>& x) {
  using bits = float_bits<T>;
  const auto e = (bits::of(x) - bits::of(std::numbers::sqrt2_v<T> / 2)) >> bits::mantissa;
  const batch<T> m = bits::from(bits::of(x) - e * (typename bits::integer{1} << bits::mantissa));
  const batch<T> s = xsimd::fma(x, batch<T>(0), m - T{1}) / (m + T{1});
  const batch<T> series =
      power_series < sizeof(T) == 4 ? 5 : 11 > (s * s, [](double k) { return 2 / (2 * k + 1); });
  return xsimd::fma(bits::converted(e), batch<T>(std::numbers::ln2_v<T>), s * series);
}

/// For |x| < 87; NaN gives NaN. With n the whole number nearest x / log 2, exp x = 2^n exp(x - n log 2).
template <std::floating_point T>
[[gnu::always_inline]] inline batch<T> exp_of(const batch<T>& x) {
  using bits = float_bits<T>;
  constexpr T rounder =
      T{1.5} / std::numeric_limits<T>::epsilon();  // adding it leaves no bits for a fraction
  constexpr T ln2_high = 0.693359375;              // n times this is exact
  constexpr auto ln2_low = static_cast<T>(-2.121944400546905828e-4);
  const auto n =
      bits::of(xsimd::fma(x, batch<T>(std::numbers::log2e_v<T>), batch<T>(rounder))) - bits::of(rounder);
  const batch<T> whole = bits::converted(n);
  const batch<T> rest = xsimd::fnma(whole, batch<T>(ln2_low), xsimd::fnma(whole, batch<T>(ln2_high), x));
  const batch<T> series = power_series < sizeof(T) == 4 ? 7 : 14 > (rest, [](double k) {
                                                                double factorial = 1;
                                                                for (int factor = 2; factor <= k; ++factor)
                                                                  factorial *= factor;
                                                                return 1 / factorial;
                                                              });
  return series * bits::from((n + (std::numeric_limits<T>::max_exponent - 1)) << bits::mantissa);
}

}  // namespace sayso::detail

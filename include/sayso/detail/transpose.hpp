// Transposition of a square of floats in registers, which xsimd lacks before version 13.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "sayso/detail/simd.hpp"

namespace sayso::detail {

using float_square = std::array<batch<float>, lanes<float>>;

/// Interleaves two batches from lane `First` on. xsimd's zip_lo and zip_hi differ between versions.
template <std::size_t First, std::size_t... Lane>
[[gnu::always_inline]] inline batch<float> interleave(const batch<float>& a, const batch<float>& b,
                                                      std::index_sequence<Lane...> /*lanes*/) {
  return __builtin_shufflevector(a.data, b.data, (First + Lane / 2 + Lane % 2 * lanes<float>)...);
}

/// A perfect shuffle rotates the bits of (row, column) by one, so log2(lanes) of them transpose.
template <std::size_t Remaining = lanes<float>, std::size_t... Row>
[[gnu::always_inline]] inline float_square transposed(const float_square& rows,
                                                      std::index_sequence<Row...> order) {
  constexpr std::size_t half = lanes<float> / 2;
  if constexpr (Remaining == 1)
    return rows;
  else
    return transposed<Remaining / 2>(
        {interleave<Row % 2 * half>(rows[Row / 2], rows[Row / 2 + half], order)...}, order);
}

[[gnu::always_inline]] inline float_square transposed(const float_square& rows) {
  return transposed(rows, std::make_index_sequence<lanes<float>>{});
}

}  // namespace sayso::detail

// Transposition of a square in registers, which xsimd lacks before version 13.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "sayso/detail/simd.hpp"

namespace sayso::detail {

template <class T>
using square_of = std::array<batch<T>, lanes<T>>;

using float_square = square_of<float>;

/// Interleaves two batches from lane `First` on. xsimd's zip_lo and zip_hi differ between versions.
template <std::size_t First, class Batch, std::size_t... Lane>
[[gnu::always_inline]] inline Batch interleave(const Batch& a, const Batch& b,
                                               std::index_sequence<Lane...> /*lanes*/) {
  return __builtin_shufflevector(a.data, b.data, (First + Lane / 2 + Lane % 2 * Batch::size)...);
}

/// A perfect shuffle rotates the bits of (row, column) by one, so log2(lanes) of them transpose.
template <std::size_t Remaining, class Square, std::size_t... Row>
[[gnu::always_inline]] inline Square transposed(const Square& rows, std::index_sequence<Row...> order) {
  constexpr std::size_t half = sizeof...(Row) / 2;
  if constexpr (Remaining == 1)
    return rows;
  else
    return transposed<Remaining / 2>(
        Square{interleave<Row % 2 * half>(rows[Row / 2], rows[Row / 2 + half], order)...}, order);
}

template <class Batch>
[[gnu::always_inline]] inline auto transposed(const std::array<Batch, Batch::size>& rows) {
  return transposed<Batch::size>(rows, std::make_index_sequence<Batch::size>{});
}

}  // namespace sayso::detail

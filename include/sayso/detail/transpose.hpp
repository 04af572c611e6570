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

/// Transposes one digit of (row, lane): the one that counts up to `Base` in steps of `Unit`. A perfect
/// shuffle rotates the bits of the two digits by one, so log2(Base) of them swap the digits.
template <std::size_t Unit, std::size_t Base>
struct digit_swap {
  static constexpr std::size_t digit_of(std::size_t place) { return place / Unit % Base; }
  static constexpr std::size_t with_digit(std::size_t place, std::size_t digit) {
    return place - digit_of(place) * Unit + digit * Unit;
  }

  /// xsimd's zip_lo and zip_hi differ between versions.
  template <std::size_t Row, class Square, std::size_t... Lane>
  [[gnu::always_inline]] static auto shuffled_row(const Square& rows,
                                                  std::index_sequence<Lane...> /*lanes*/) {
    constexpr std::size_t first = with_digit(Row, digit_of(Row) / 2);
    return __builtin_shufflevector(rows[first].data, rows[first + Base / 2 * Unit].data,
                                   (with_digit(Lane, (digit_of(Row) % 2 * Base + digit_of(Lane)) / 2) +
                                    digit_of(Lane) % 2 * sizeof...(Lane))...);
  }

  template <std::size_t Remaining = Base, class Square, std::size_t... Row>
  [[gnu::always_inline]] static Square of(const Square& rows, std::index_sequence<Row...> order) {
    if constexpr (Remaining == 1)
      return rows;
    else
      return of<Remaining / 2>(Square{shuffled_row<Row>(rows, order)...}, order);
  }
};

/// First within blocks of 16 bytes and then between them: AVX2 has no single instruction that does both.
template <class Batch>
[[gnu::always_inline]] inline auto transposed(const std::array<Batch, Batch::size>& rows) {
  constexpr std::size_t block = 16 / sizeof(typename Batch::value_type);
  constexpr std::make_index_sequence<Batch::size> order;
  return digit_swap<block, Batch::size / block>::of(digit_swap<1, block>::of(rows, order), order);
}

}  // namespace sayso::detail

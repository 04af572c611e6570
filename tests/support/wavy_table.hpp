#pragma once

#include <cmath>
#include <cstddef>

#include "sayso/core/matrix.hpp"

namespace support {

/// Irregular numbers from a formula, so that another tool can be given the same ones:
/// (j + 1) sin(phase + 0.37 (i + 1)(i + 2)(j + 1)) + cos(phase + i) / 2 + shift, in row i and column j.
inline sayso::matrix<double> wavy_table(std::size_t rows, std::size_t columns, double phase,
                                        double shift = 0) {
  auto table = sayso::zero_matrix<double>(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const auto i = static_cast<double>(row);
      const auto j = static_cast<double>(column);
      table(row, column) =
          (j + 1) * std::sin(phase + 0.37 * (i + 1) * (i + 2) * (j + 1)) + std::cos(phase + i) / 2 + shift;
    }
  }
  return table;
}

}  // namespace support

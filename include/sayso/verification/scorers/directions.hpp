// Vectors of which only the direction matters, stored in a byte a number so that cohorts stay small.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/dtw/dtw.hpp"

namespace sayso {

namespace detail {

[[gnu::noinline]] inline matrix<float> with_unit_rows(matrix<float> vectors) {
  for (std::size_t row = 0; row < vectors.shape(0); ++row) cosine::prepare(row_of(vectors, row));
  return vectors;
}

/// The one warping of the default verifier, whose kernels are then compiled once.
using direction_aligner = dtw<unit_cosine, slanted_band>;

}  // namespace detail

/// Unit vectors, one a row. They are rounded when they are made, so saving and loading changes no score.
/// A vector of zeros stays so. Copies share the data, which never changes.
class directions {
 public:
  directions() = default;
  explicit directions(frames_view<float> vectors) : directions(rounded(vectors)) {}
  explicit directions(const matrix<std::int8_t>& bytes) : unit_vectors_(of_unit_length(bytes)) {}

  [[nodiscard]] const matrix<float>& unit_vectors() const { return *unit_vectors_; }
  [[nodiscard]] matrix<std::int8_t> parameters() const { return rounded(unit_vectors()); }

 private:
  static matrix<float> of_unit_length(const matrix<std::int8_t>& bytes) {
    auto vectors = matrix<float>::from_shape(bytes.shape());
    std::copy_n(bytes.data(), bytes.size(), vectors.data());
    return detail::with_unit_rows(std::move(vectors));
  }

  /// Scales each row so that its largest element is 127 or -127.
  static matrix<std::int8_t> rounded(frames_view<float> vectors) {
    if (!all_finite(vectors.values()))
      throw unusable_input(reason::not_finite, "the features are too large to score");
    auto bytes = matrix<std::int8_t>::from_shape({vectors.frames(), vectors.features()});
    for (std::size_t row = 0; row < vectors.frames(); ++row) {
      float largest = 0;
      for (const float value : vectors[row]) largest = std::max(largest, std::abs(value));
      const float scale = largest > 1e-30F ? 127 / largest : 0;
      for (std::int8_t* next = bytes.data() + row * vectors.features(); const float value : vectors[row])
        *next++ = static_cast<std::int8_t>(value * scale + std::copysign(0.5F, value));
    }
    return bytes;
  }

  frozen<matrix<float>> unit_vectors_;
};

inline std::vector<frames_view<float>> unit_vectors_of(std::span<const directions> all) {
  std::vector<frames_view<float>> views;
  for (const directions& each : all) views.push_back(each.unit_vectors());
  return views;
}

/// The direction of every second frame, each summed with its two neighbours: less noise, and a quarter of
/// the cells to warp.
inline directions smoothed_directions(frames_view<float> frames) {
  auto sums = zero_matrix((frames.frames() + 1) / 2, frames.features());
  for (std::size_t row = 0; row < sums.shape(0); ++row) {
    const std::size_t middle = 2 * row;
    const auto sum = row_of(sums, row);
    for (const std::size_t t :
         {middle - std::min<std::size_t>(middle, 1), middle, std::min(middle + 1, frames.frames() - 1)})
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += frames[t][i];
  }
  return directions(frames_view(sums));
}

}  // namespace sayso

// The inner loops of mixtures. Densities put one frame in each lane, so any number of components fills the
// vectors and the log-sum-exp needs no shuffles. Statistics put one feature in each lane.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>

#include "sayso/core/matrix.hpp"
#include "sayso/detail/log_exp.hpp"
#include "sayso/detail/simd.hpp"
#include "sayso/detail/transpose.hpp"

namespace sayso::detail {

/// The components that a kernel holds in registers at once.
inline constexpr std::size_t component_tile = 4;

template <std::size_t Vectors, std::floating_point T>
std::array<batch<T>, Vectors> load_row(const T* aligned) {
  std::array<batch<T>, Vectors> values;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Vectors; ++i) values[i] = load_once(aligned + i * lanes<T>);
  return values;
}

/// A few frames, transposed, and their terms under the mixture last evaluated.
template <std::floating_point T>
class frame_block {
 public:
  static constexpr std::size_t vectors = 2;
  static constexpr std::size_t size = vectors * lanes<T>;
  using per_frame = std::array<T, size>;

  /// Takes up to `size` frames from `first` on, and returns them. The last one fills any spare lanes.
  [[gnu::noinline]] frames_view<T> load(frames_view<T> series, std::size_t first) {
    const auto frames = series.slice(first, std::min(first + size, series.frames()));
    features_ = frames.features();
    columns_.resize(features_ * size);
    std::array<const T*, size> rows;
    for (std::size_t lane = 0; lane < size; ++lane)
      rows[lane] = frames[std::min(lane, frames.frames() - 1)].data();
    if (features_ >= lanes<T>) {
      for (std::size_t feature = 0; feature < features_; feature += lanes<T>)
        for (std::size_t lane = 0; lane < size; lane += lanes<T>)
          load_square(rows, lane, std::min(feature, features_ - lanes<T>),
                      std::make_index_sequence<lanes<T>>{});
    } else {
      T* const columns = columns_.data();
      for (std::size_t lane = 0; lane < size; ++lane)
        for (std::size_t feature = 0; feature < frames.features(); ++feature)
          columns[feature * size + lane] = rows[lane][feature];
    }
    return frames;
  }

  /// Sets term k to c - sum_d (a_d x_d + b_d)^2, where row k of `table` is c, a_0, b_0, a_1, b_1, ...
  /// This costs as many operations as expanding the square does, and nothing cancels.
  [[gnu::flatten, gnu::noinline]] void evaluate(const matrix<T>& table) {
    components_ = table.shape(0);
    terms_.resize(round_up(components_, component_tile) * size);
    highest_.fill(-std::numeric_limits<T>::infinity());
    std::size_t component = 0;
    for (; component + component_tile <= components_; component += component_tile)
      evaluate_tile<component_tile>(table, component);
    for (; component < components_; ++component) evaluate_tile<1>(table, component);
  }

  /// log sum_k exp(term k). Leaves each term in proportion to its component's posterior.
  per_frame log_sum() {
    constexpr T negligible = -50;  // also keeps slow subnormal numbers out of the statistics
    per_frame result;
    if (components_ == 1) {  // as word models are for most of their training
      std::copy_n(terms_.data(), size, result.data());
      std::fill_n(terms_.data(), size, T{1});
      sums_.fill(1);
      return result;
    }
    const auto highest = load_row<vectors>(highest_.data());
    std::array<batch<T>, vectors> sums;
    sums.fill(batch<T>(0));
    T* const last = terms_.data() + components_ * size;
    for (T* row = terms_.data(); row < last; row += size)
#pragma GCC unroll 2
      for (std::size_t i = 0; i < vectors; ++i) {
        T* const term = row + i * lanes<T>;
        const batch<T> share =
            exp_of(xsimd::max(batch<T>::load_aligned(term) - highest[i], batch<T>(negligible)));
        share.store_aligned(term);
        sums[i] += share;
      }
#pragma GCC unroll 2
    for (std::size_t i = 0; i < vectors; ++i) {
      sums[i].store_aligned(&sums_[i * lanes<T>]);
      (highest[i] + log_of(sums[i])).store_unaligned(&result[i * lanes<T>]);
    }
    return result;
  }

  /// After `log_sum`: a frame's terms over this are its posteriors.
  [[nodiscard]] T sum(std::size_t frame) const { return sums_[frame]; }

  /// One for each frame. Components follow each other, up to a whole number of tiles.
  [[nodiscard]] const T* terms(std::size_t component) const { return terms_.data() + component * size; }

 private:
  template <std::size_t... Index>
  void load_square(const std::array<const T*, size>& rows, std::size_t lane, std::size_t feature,
                   std::index_sequence<Index...> /*indices*/) {
    const auto square = transposed(square_of<T>{batch<T>::load_unaligned(rows[lane + Index] + feature)...});
    T* const corner = &columns_[feature * size + lane];
    (square[Index].store_aligned(corner + Index * size), ...);
  }

  template <std::size_t Components>
  void evaluate_tile(const matrix<T>& table, std::size_t first) {
    const std::size_t stride = table.shape(1);
    const T* entry = table.data() + first * stride;
    std::array<batch<T>, Components * vectors> sums;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Components * vectors; ++i) sums[i] = batch<T>(-entry[i / vectors * stride]);
    const T* column = columns_.data();
    for (std::size_t feature = 0; feature < features_; ++feature, entry += 2, column += size) {
      const auto values = load_row<vectors>(column);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Components * vectors; ++i) {
        const T* const own = entry + i / vectors * stride;
        const batch<T> offset = multiply_add(values[i % vectors], batch<T>(own[1]), batch<T>(own[2]));
        sums[i] = multiply_add(offset, offset, sums[i]);
      }
    }
    T* const terms = terms_.data() + first * size;
    auto highest = load_row<vectors>(highest_.data());
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Components * vectors; ++i) {
      (-sums[i]).store_aligned(terms + i * lanes<T>);
      highest[i % vectors] = xsimd::max(highest[i % vectors], -sums[i]);
    }
#pragma GCC unroll 2
    for (std::size_t i = 0; i < vectors; ++i) highest[i].store_aligned(&highest_[i * lanes<T>]);
  }

  std::size_t features_ = 0;
  std::size_t components_ = 0;
  aligned_vector<T> columns_;
  aligned_vector<T> terms_;
  alignas(batch<T>) per_frame highest_{};  ///< of each frame's terms
  alignas(batch<T>) per_frame sums_{};
};

/// Posterior-weighted sums of frames, and optionally of their squares, measured from an origin near them so
/// that T's precision is enough for a thousand frames.
template <std::floating_point T>
class moment_sums {
 public:
  void reset(std::size_t components, std::span<const T> origin, bool with_squares) {
    components_ = components;
    origin_ = origin;
    with_squares_ = with_squares;
    width_ = round_up(origin.size() * (with_squares ? 2 : 1), lanes<T>);
    rows_.resize(frame_block<T>::size * width_);
    sums_.assign(round_up(components, component_tile) * width_, 0);
    counts_.assign(components * lanes<T>, 0);
  }

  /// A frame counts as its terms in `block` times its scale, which is 0 in the spare lanes.
  [[gnu::flatten, gnu::noinline]] void add(frames_view<T> frames, const frame_block<T>& block,
                                           const typename frame_block<T>::per_frame& scales) {
    const std::size_t features = origin_.size();
    for (std::size_t frame = 0; frame < frames.frames(); ++frame) {
      T* const row = &rows_[frame * width_];
      for (std::size_t i = 0; i < features; ++i) row[i] = (frames[frame][i] - origin_[i]) * scales[frame];
      if (with_squares_)
        for (std::size_t i = 0; i < features; ++i)
          row[features + i] = (frames[frame][i] - origin_[i]) * row[i];
    }
    for (std::size_t component = 0; component < components_; ++component) {
      batch<T> count = batch<T>::load_aligned(&counts_[component * lanes<T>]);
      for (std::size_t lane = 0; lane < frame_block<T>::size; lane += lanes<T>)
        count = multiply_add(batch<T>::load_aligned(block.terms(component) + lane),
                             batch<T>::load_unaligned(&scales[lane]), count);
      count.store_aligned(&counts_[component * lanes<T>]);
    }
    for (std::size_t component = 0; component < components_; component += component_tile) {
      std::size_t column = 0;
      for (; column + 3 * lanes<T> <= width_; column += 3 * lanes<T>)
        add_tile<3>(block, frames.frames(), component, column);
      if (width_ - column == 2 * lanes<T>) add_tile<2>(block, frames.frames(), component, column);
      if (width_ - column == lanes<T>) add_tile<1>(block, frames.frames(), component, column);
    }
  }

  [[nodiscard]] T count(std::size_t component) const {
    return sum_of_lanes(batch<T>::load_aligned(&counts_[component * lanes<T>]));
  }

  /// The sums of the features, then those of their squares.
  [[nodiscard]] const T* sums(std::size_t component) const { return &sums_[component * width_]; }

 private:
  template <std::size_t Vectors>
  void add_tile(const frame_block<T>& block, std::size_t frames, std::size_t component, std::size_t column) {
    const std::size_t width = width_;
    T* const corner = &sums_[component * width + column];
    const auto place = [&](std::size_t i) { return corner + i / Vectors * width + i % Vectors * lanes<T>; };
    std::array<batch<T>, component_tile * Vectors> sums;
#pragma GCC unroll 12
    for (std::size_t i = 0; i < component_tile * Vectors; ++i) sums[i] = batch<T>::load_aligned(place(i));
    const T* const posteriors = block.terms(component);
    const T* row = &rows_[column];
    for (std::size_t frame = 0; frame < frames; ++frame, row += width) {
      const auto values = load_row<Vectors>(row);
#pragma GCC unroll 12
      for (std::size_t i = 0; i < component_tile * Vectors; ++i)
        sums[i] = multiply_add(batch<T>(posteriors[i / Vectors * frame_block<T>::size + frame]),
                               values[i % Vectors], sums[i]);
    }
#pragma GCC unroll 12
    for (std::size_t i = 0; i < component_tile * Vectors; ++i) sums[i].store_aligned(place(i));
  }

  std::size_t components_ = 0;
  std::size_t width_ = 0;
  std::span<const T> origin_;
  bool with_squares_ = true;
  aligned_vector<T> rows_;
  aligned_vector<T> sums_;
  aligned_vector<T> counts_;
};

}  // namespace sayso::detail

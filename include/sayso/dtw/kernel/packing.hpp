// The two layouts of b, both [batch][feature][lane]: a lane is a frame of one series, or a series.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "sayso/core/matrix.hpp"
#include "sayso/detail/transpose.hpp"
#include "sayso/dtw/kernel/cell.hpp"

namespace sayso::detail::warp {

/// out[k][lane] = streams[lane][k], for k below `count`. A stream is read in whole batches, so up to a batch
/// past its end; after that it counts as zeros.
template <class T>
[[gnu::flatten]] void to_lanes(const std::array<std::span<const T>, lanes<T>>& streams, std::size_t count,
                               T* out) {
  constexpr std::size_t width = lanes<T>;
  static constexpr std::array<T, width> zeros{};
  for (std::size_t first = 0; first < count; first += width) {
    square_of<T> square;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < width; ++lane)
      square[lane] =
          batch<T>::load_unaligned(first < streams[lane].size() ? &streams[lane][first] : zeros.data());
    square = transposed(square);
#pragma GCC unroll 16
    for (std::size_t k = 0; k < width; ++k)
      if (first + k < count) square[k].store_aligned(out + (first + k) * width);
  }
}

/// One series, with its frames across the lanes. A batch past the end of `series` must be readable.
template <class T>
const T* pack_frames(frames_view<T> series, aligned_vector<T>& buffer) {
  T* const out =
      at_least(buffer, static_cast<index>(round_up(series.frames(), lanes<T>) * series.features()));
  for (std::size_t first = 0; first < series.frames(); first += lanes<T>) {
    std::array<std::span<const T>, lanes<T>> streams;
    for (std::size_t lane = 0; lane < lanes<T>; ++lane)
      streams[lane] = series[std::min(first + lane, series.frames() - 1)];
    to_lanes(streams, series.features(), out + first * series.features());
  }
  return out;
}

/// Up to a batch of series, one a lane. Spare lanes repeat the last series.
template <class T>
struct lane_group {
  const T* values = nullptr;
  std::array<index, lanes<T>> frames{};
};

/// A batch past the end of each series must be readable.
template <class T>
lane_group<T> pack_series(std::span<const frames_view<T>> members, aligned_vector<T>& buffer) {
  lane_group<T> group;
  std::array<std::span<const T>, lanes<T>> streams;
  std::size_t longest = 0;
  for (std::size_t lane = 0; lane < lanes<T>; ++lane) {
    const frames_view<T> series = members[std::min(lane, members.size() - 1)];
    streams[lane] = series.values();
    group.frames[lane] = static_cast<index>(series.frames());
    longest = std::max(longest, streams[lane].size());
  }
  T* const out = at_least(buffer, static_cast<index>(longest * lanes<T>));
  to_lanes(streams, longest, out);
  group.values = out;
  return group;
}

}  // namespace sayso::detail::warp

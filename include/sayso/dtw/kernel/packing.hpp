// The two layouts of b, both [batch][feature][lane]: a lane is a frame of one series, or a series.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "sayso/core/matrix.hpp"
#include "sayso/dtw/kernel/cell.hpp"

namespace sayso::detail::warp {

/// Alternates the lanes of x and y, from lane `First` on. xsimd's own zip means different things by version.
template <std::size_t First, class T, std::size_t... Lane>
batch<T> zip(const batch<T>& x, const batch<T>& y, std::index_sequence<Lane...> /*lanes*/) {
  return batch<T>(__builtin_shufflevector(x.data, y.data, (First + Lane / 2 + Lane % 2 * lanes<T>)...));
}

/// out[k][lane] = streams[lane][k], for k below `count`. A stream is read in whole batches, so up to a batch
/// past its end; after that it counts as zeros.
template <class T>
[[gnu::flatten]] void interleave(const std::array<std::span<const T>, lanes<T>>& streams, std::size_t count,
                                 T* out) {
  constexpr std::size_t width = lanes<T>;
  static constexpr std::array<T, width> zeros{};
  for (std::size_t first = 0; first < count; first += width) {
    std::array<batch<T>, width> square;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < width; ++lane)
      square[lane] =
          batch<T>::load_unaligned(first < streams[lane].size() ? &streams[lane][first] : zeros.data());
#pragma GCC unroll 4
    for (std::size_t round = 1; round < width; round *= 2) {
      std::array<batch<T>, width> zipped;
#pragma GCC unroll 8
      for (std::size_t k = 0; k < width / 2; ++k) {
        zipped[2 * k] = zip<0>(square[k], square[k + width / 2], std::make_index_sequence<width>());
        zipped[2 * k + 1] =
            zip<width / 2>(square[k], square[k + width / 2], std::make_index_sequence<width>());
      }
#pragma GCC unroll 16
      for (std::size_t k = 0; k < width; ++k) square[k] = zipped[k];
    }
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
    interleave(streams, series.features(), out + first * series.features());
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
  interleave(streams, longest, out);
  group.values = out;
  return group;
}

}  // namespace sayso::detail::warp

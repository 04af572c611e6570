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

/// out[k][lane] = source(lane)[k], for a batch of k, or `count` if that is less.
template <class T>
void store_transposed(T* out, std::size_t count, const auto& source) {
  square_of<T> square;
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < lanes<T>; ++lane) square[lane] = batch<T>::load_unaligned(source(lane));
  square = transposed(square);
#pragma GCC unroll 16
  for (std::size_t k = 0; k < lanes<T>; ++k)
    if (k < count) square[k].store_aligned(out + k * lanes<T>);
}

/// out[k][lane] = streams[lane][k], for k below `count`. Past its end, a stream counts as zeros.
template <class T>
[[gnu::flatten, gnu::noinline]] void to_lanes(const std::array<std::span<const T>, lanes<T>>& streams,
                                              std::size_t count, T* out) {
  constexpr std::size_t width = lanes<T>;
  static constexpr std::array<T, width> zeros{};
  std::array<std::array<T, width>, width> tails;
  std::array<std::size_t, width> whole{};
  for (std::size_t lane = 0; lane < width; ++lane) {
    const std::span<const T> stream = streams[lane];
    whole[lane] = stream.size() - stream.size() % width;
    if (whole[lane] >= count) continue;
    tails[lane] = zeros;
    std::copy_n(stream.data() + whole[lane], stream.size() - whole[lane], tails[lane].data());
  }
  for (std::size_t first = 0; first < count; first += width) {
    store_transposed(out + first * width, count - first, [&](std::size_t lane) {
      return first < whole[lane]    ? &streams[lane][first]
             : first == whole[lane] ? tails[lane].data()
                                    : zeros.data();
    });
  }
}

/// One series, with its frames across the lanes.
template <class T>
[[gnu::flatten]] const T* pack_frames(frames_view<T> series, aligned_vector<T>& buffer) {
  constexpr std::size_t width = lanes<T>;
  const std::size_t frames = series.frames();
  const std::size_t features = series.features();
  T* const out = at_least(buffer, static_cast<index>(round_up(frames, width) * features));
  for (std::size_t first = 0; first < frames; first += width) {
    if (features >= width && first + width <= frames) {
      for (std::size_t next = 0; next < features; next += width) {
        const std::size_t feature = std::min(next, features - width);  // the last square overlaps
        store_transposed(out + first * features + feature * width, width,
                         [&](std::size_t lane) { return &series[first + lane][feature]; });
      }
    } else {
      std::array<std::span<const T>, width> streams;
      for (std::size_t lane = 0; lane < width; ++lane)
        streams[lane] = series.slice(std::min(first + lane, frames), frames).values();
      to_lanes(streams, features, out + first * features);
    }
  }
  return out;
}

/// Up to a batch of series, one a lane. Spare lanes repeat the last series.
template <class T>
struct lane_group {
  const T* values = nullptr;
  std::array<index, lanes<T>> frames{};
};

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

// What is learnt from several takes of one phrase: their average, and how they differ.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <vector>

#include "sayso/dtw/dtw.hpp"

namespace sayso {

namespace detail {

template <class T>
[[gnu::noinline]] matrix<T> differences_along(const alignment& match, frames_view<T> a, frames_view<T> b) {
  auto differences = zero_matrix<T>(match.path.size(), a.features());
  T* next = differences.data();
  for (const frame_pair& pair : match.path)
    for (std::size_t i = 0; i < a.features(); ++i) *next++ = a[pair.a][i] - b[pair.b][i];
  return differences;
}

}  // namespace detail

/// The recursive template of Pandit, Kittler and Matas, on the time axis of the first take. Each further take
/// is aligned to the template so far; the mean of its frames that meet a template frame joins that frame's
/// running mean. All features are averaged, whatever subset aligns them.
template <class Distance, class Warping, series_range Takes, class T = precision_of_range<Takes>>
matrix<T> average_takes(const dtw<Distance, Warping>& aligner, const Takes& takes) {
  require(!std::ranges::empty(takes), "there are no takes to average");
  matrix<T> average = to_matrix(frames_view<T>(detail::warp::frames_of<T>(*std::ranges::begin(takes))));
  std::vector<T> counts(average.shape(0), 1);
  workspace scratch;
  for (std::ptrdiff_t k = 1; k < std::ranges::ssize(takes); ++k) {
    const auto held = detail::warp::frames_of<T>(std::ranges::begin(takes)[k]);
    const frames_view<T> take(held);
    const auto [cost, path] = aligner.align(average, take, {.scratch = &scratch});
    if (!cost.found())
      throw unusable_input(reason::no_path, "the warping cannot align take ", k + 1, " (", take.frames(),
                           " frames) with the first (", counts.size(), " frames)");
    for (std::size_t begin = 0, end = 0; begin < path.size(); begin = end) {
      const std::size_t frame = path[begin].a;
      while (end < path.size() && path[end].a == frame) ++end;
      ++counts[frame];
      for (std::size_t i = 0; i < take.features(); ++i) {
        T sum = 0;
        for (std::size_t cell = begin; cell < end; ++cell) sum += take[path[cell].b][i];
        T& mean = row_of(average, frame)[i];
        mean += (sum / static_cast<T>(end - begin) - mean) / counts[frame];
      }
    }
  }
  return average;
}

/// A row a[i] - b[j], of all features, for each cell on the best path. No rows if there is no path.
template <class Distance, class Warping, time_series A, time_series B, class T = precision_of<A, B>>
matrix<T> aligned_differences(const dtw<Distance, Warping>& aligner, const A& a, const B& b) {
  const auto first = detail::warp::frames_of<T>(a);
  const auto second = detail::warp::frames_of<T>(b);
  return detail::differences_along<T>(aligner.align(first, second), first, second);
}

/// The same for each take against the next `partners` takes: all pairs of a few takes, linear time for many.
template <class Distance, class Warping, series_range Takes, class T = precision_of_range<Takes>>
matrix<T> aligned_differences(const dtw<Distance, Warping>& aligner, const Takes& takes,
                              std::size_t partners = 8) {
  std::vector<T> values;
  std::size_t features = 0;
  workspace scratch;
  const auto take = [&](std::size_t k) {
    return detail::warp::frames_of<T>(std::ranges::begin(takes)[static_cast<std::ptrdiff_t>(k)]);
  };
  for (std::size_t k = 0; k < std::size(takes); ++k) {
    const auto first = take(k);
    features = frames_view<T>(first).features();
    for (std::size_t other = k + 1; other < std::size(takes) && other - k <= partners; ++other) {
      const auto second = take(other);
      const auto more =
          detail::differences_along<T>(aligner.align(first, second, {.scratch = &scratch}), first, second);
      values.insert(values.end(), more.data(), more.data() + more.size());
    }
  }
  return to_matrix(
      frames_view<T>(values.data(), values.size() / std::max<std::size_t>(features, 1), features));
}

}  // namespace sayso

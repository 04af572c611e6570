// What DTW takes as a series, and how it is checked and made ready for the kernels.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <type_traits>

#include "sayso/core/feature_subset.hpp"
#include "sayso/core/matrix.hpp"
#include "sayso/distance/policy.hpp"
#include "sayso/dtw/kernel/cell.hpp"
#include "sayso/warping/windows.hpp"

namespace sayso {

/// Frames x features: a `frames_view` or any xtensor expression. An expression of rank 1 has one feature.
template <class S>
concept time_series =
    expression<S> || std::same_as<S, frames_view<float>> || std::same_as<S, frames_view<double>>;

template <class R>
concept series_range = std::ranges::random_access_range<const R> && std::ranges::sized_range<const R> &&
                       time_series<std::ranges::range_value_t<R>>;

/// Series of floats are warped in float, all others in double.
template <time_series... S>
using precision_of = std::conditional_t<(std::same_as<typename S::value_type, float> && ...), float, double>;

template <series_range R>
using precision_of_range = precision_of<std::ranges::range_value_t<R>>;

namespace detail::warp {

/// Something that converts to frames_view<T>: the series' own frames where possible, and otherwise a copy.
template <std::floating_point T, time_series S>
auto frames_of(const S& series) {
  if constexpr (std::same_as<S, matrix<T>> || std::same_as<S, frames_view<T>>)
    return frames_view<T>(series);
  else if constexpr (expression<S>)
    return to_matrix<T>(series);
  else
    return to_matrix<T>(to_matrix(series));
}

template <time_series S>
std::size_t frames_in(const S& series) {
  if constexpr (expression<S>)
    return series.dimension() == 0 ? 0 : static_cast<std::size_t>(series.shape()[0]);
  else
    return series.frames();
}

inline void require_same_width(std::size_t a_features, std::size_t b_features) {
  if (a_features != b_features)
    throw unusable_input(reason::wrong_dimension, "one series has ", a_features,
                         " features a frame and another ", b_features);
}

/// Leaves room for the squared differences along the longest path, so an infinite cost always means no path.
template <class T>
inline constexpr T max_magnitude = static_cast<T>(std::same_as<T, float> ? 1e12 : 1e100);

template <class T>
void require_moderate(std::span<const T> values) {
  const auto moderate = [&](std::size_t at) {
    return xsimd::abs(batch<T>::load_unaligned(&values[at])) <= batch<T>(max_magnitude<T>);
  };
  std::size_t i = 0;
  while (i + 4 * lanes<T> <= values.size() &&
         xsimd::all((moderate(i) & moderate(i + lanes<T>)) &
                    (moderate(i + 2 * lanes<T>) & moderate(i + 3 * lanes<T>))))
    i += 4 * lanes<T>;
  while (i + lanes<T> <= values.size() && xsimd::all(moderate(i))) i += lanes<T>;
  while (i < values.size() && std::abs(values[i]) <= max_magnitude<T>) ++i;
  if (i < values.size())
    throw unusable_input(reason::not_finite, "a series holds ", values[i],
                         "; values must be finite and within ", max_magnitude<T>);
}

/// Checks a series, selects its features and lets the distance prepare them.
template <distance_policy Distance>
class preparation {
 public:
  preparation(const Distance& distance, const std::optional<feature_subset>& subset)
      : whole_(distance), restricted_(subset ? restricted(distance, *subset) : distance), subset_(subset) {
    require(!subset_ || !subset_->empty(), "the feature subset is empty");
  }

  [[nodiscard]] const Distance& whole() const { return whole_; }
  [[nodiscard]] const Distance& distance() const { return restricted_; }
  [[nodiscard]] const std::optional<feature_subset>& subset() const { return subset_; }

  /// The series itself if nothing needs changing, and otherwise a copy in `buffer`.
  template <class T>
  frames_view<T> operator()(frames_view<T> series, aligned_vector<T>& buffer) const {
    if (subset_ || prepares_frames<Distance>) return copy(series, buffer);
    check_shape(series.frames(), series.features());
    require_moderate(series.values());
    return series;
  }

  template <class T>
  frames_view<T> copy(frames_view<T> series, aligned_vector<T>& buffer) const {
    check_shape(series.frames(), series.features());
    const std::size_t features = subset_ ? subset_->size() : series.features();
    const std::size_t size = series.frames() * features;
    T* const values = at_least(buffer, static_cast<index>(size));
    if (subset_) {
      T* next = values;
      for (std::size_t frame = 0; frame < series.frames(); ++frame)
        for (const std::size_t feature : *subset_) *next++ = series[frame][feature];
    } else {
      std::copy_n(series.data(), size, values);
    }
    require_moderate<T>({values, size});
    if constexpr (prepares_frames<Distance>) {
      const std::size_t step = prepares_many_frames<Distance> ? size : features;
      for (std::size_t first = 0; first < size; first += step)
        restricted_.prepare(std::span(values + first, step));
      require_moderate<T>({values, size});
    }
    return {values, series.frames(), features};
  }

 private:
  void check_shape(std::size_t frames, std::size_t features) const {
    if (frames == 0) throw unusable_input(reason::too_short, "a series has no frames");
    if (frames > max_series_frames)
      throw unusable_input(reason::too_long, "a series has ", frames, " frames; the limit is ",
                           max_series_frames);
    const std::size_t needed = subset_ ? (*subset_)[subset_->size() - 1] + 1 : 1;
    if (features < needed || needed == 0)
      throw unusable_input(reason::wrong_dimension, "a series has ", features,
                           " features a frame, but needs at least ", needed);
    require_width(whole_, features);
  }

  Distance whole_;
  Distance restricted_;
  std::optional<feature_subset> subset_;
};

}  // namespace detail::warp
}  // namespace sayso

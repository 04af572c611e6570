// What a distance policy is: the cost of a pair of frames, finish(sum over features of term(b_i, a_i)).
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include "sayso/core/errors.hpp"
#include "sayso/core/feature_subset.hpp"
#include "sayso/core/matrix.hpp"
#include "sayso/core/stored.hpp"
#include "sayso/detail/simd.hpp"

namespace sayso {

/// A term x * y, which every compiler then adds to the sum in one fused instruction.
template <class V>
struct product {
  V x;
  V y;

  friend V operator+(const V& sum, const product& term) { return detail::multiply_add(term.x, term.y, sum); }
};

template <class V>
product<V> squared(const V& x) {
  return {x, x};
}

template <class D, class V>
concept has_term_for = requires(const D& distance, const V& value) {
  { value + distance.term(value, value) } -> std::same_as<V>;
};

template <class D>
concept term_takes_numbers = has_term_for<D, float> && has_term_for<D, double>;

template <class D>
concept term_takes_batches = has_term_for<D, detail::batch<float>> && has_term_for<D, detail::batch<double>>;

/// V is float, double or an xsimd::batch of either. Only `name` and `term` are required.
///
/// | Expression                | Result            | Meaning                                             |
/// |---------------------------|-------------------|-----------------------------------------------------|
/// | `D::name`                 | string_view       | stored in model files                               |
/// | `d.term(b, a)`            | V or `product<V>` | what one feature adds to the sum                    |
/// | `d.finish(sum)`           | V                 | the cost, from the sum                              |
/// | `d.prepare(span<T>)`      |                   | changes a frame in place, once, before any term     |
/// | `d.features()`            | size_t            | the width of the frames that it takes; 0 for any    |
/// | `d.restricted_to(subset)` | D                 | the same distance for frames of those features only |
///
/// The second series comes first in `term`, since the processor is quickest at b - a.
/// Costs are finite and not negative. A policy with `features` also needs `restricted_to`.
template <class D>
concept distance_policy = std::copyable<D> && has_name<D> && term_takes_numbers<D> && term_takes_batches<D> &&
                          (
                              !requires(const D& distance) { distance.features(); } ||
                              requires(const D& distance, const feature_subset& subset) {
                                { distance.restricted_to(subset) } -> std::same_as<D>;
                              });

template <class D>
concept prepares_frames = requires(const D& distance, std::span<float> frame) { distance.prepare(frame); } ||
                          requires(const D& distance, std::span<double> frame) { distance.prepare(frame); };

/// `prepare` may be given a whole series, its frames end to end.
template <class D>
concept prepares_many_frames = D::prepares_many_frames;

template <class D>
concept finishes_sum = requires(const D& distance) { distance.finish(0.0F); };

/// The cost on a subset is the sum of its features' costs: there is no `finish`, and either no `prepare` or
/// one that declares `static constexpr bool prepares_each_feature_alone = true`.
template <class D>
concept additive_distance =
    distance_policy<D> && !finishes_sum<D> && (!prepares_frames<D> || D::prepares_each_feature_alone);

/// `D::fit(differences)` learns the distance from differences between aligned frames of one speaker.
template <class D>
concept learnt_distance = distance_policy<D> && requires(frames_view<float> differences) {
  { D::fit(differences) } -> std::same_as<D>;
};

namespace detail {

template <class D, class V>
V finished(const D& distance, const V& sum) {
  if constexpr (finishes_sum<D>)
    return distance.finish(sum);
  else
    return sum;
}

template <class D>
D restricted(const D& distance, const feature_subset& subset) {
  if constexpr (requires { distance.restricted_to(subset); })
    return distance.restricted_to(subset);
  else
    return distance;
}

template <class D>
void require_width(const D& distance, std::size_t features) {
  if constexpr (requires { distance.features(); })
    if (distance.features() != 0 && distance.features() != features)
      throw unusable_input(reason::wrong_dimension, "the frames have ", features, " features, but this ",
                           D::name, " distance is for ", distance.features());
}

}  // namespace detail

/// The cost of one pair of frames.
template <distance_policy D, std::floating_point T>
T frame_cost(const D& distance, std::vector<T> a, std::vector<T> b) {
  require(a.size() == b.size(), "the frames have ", a.size(), " and ", b.size(), " features");
  detail::require_width(distance, a.size());
  if constexpr (prepares_frames<D>) {
    distance.prepare(std::span(a));
    distance.prepare(std::span(b));
  }
  T sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum = sum + distance.term(b[i], a[i]);
  return detail::finished(distance, sum);
}

}  // namespace sayso

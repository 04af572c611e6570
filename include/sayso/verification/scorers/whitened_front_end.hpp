#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/covariance/whitening.hpp"
#include "sayso/dtw/averaging.hpp"
#include "sayso/features/extractor.hpp"
#include "sayso/gmm/train.hpp"
#include "sayso/verification/scorers/directions.hpp"
#include "sayso/verification/scorers/take_pairs.hpp"

namespace sayso {

namespace detail {

template <std::floating_point T>
[[gnu::noinline]] matrix<T> whitened(matrix<T> features, const std::vector<T>& mean,
                                     const matrix<T>& whitening) {
  if (features.shape(1) != mean.size())
    throw unusable_input(reason::wrong_dimension, "a frame has ", features.shape(1),
                         " features, and the model ", mean.size());
  for (std::size_t t = 0; t < features.shape(0); ++t)
    for (const T* next = mean.data(); T & value : row_of(features, t)) value -= *next++;
  return product(features, whitening);
}

/// Finds the mean and the whitening, and applies them to the features of the takes.
template <std::floating_point T>
[[gnu::cold]] void learn_whitening(const take_pairs& speech, std::vector<std::optional<matrix<T>>>& features,
                                   std::vector<T>& mean, matrix<T>& whitening, const execution& context) {
  std::vector<frames_view<T>> usable;
  for (const auto& each : features)
    if (each) usable.push_back(*each);
  const auto overall = training_frames<T>(usable).single_gaussian();

  // Pairs are aligned on standardised features, since the whitening is not known yet.
  const std::size_t size = overall.features();
  mean = std::vector(overall.means().data(), overall.means().data() + size);
  whitening = zero_matrix<T>(size, size);
  for (std::size_t i = 0; i < size; ++i) whitening(i, i) = 1 / std::sqrt(overall.variances()(0, i));
  for (auto& each : features)
    if (each) *each = whitened(std::move(*each), mean, whitening);

  const direction_aligner aligner;
  std::vector<std::optional<matrix<T>>> differences(speech.pairs.size());
  context.for_each("aligning", differences.size(), [&](std::size_t i) {
    const auto& a = features[speech.pairs[i].first];
    const auto& b = features[speech.pairs[i].second];
    if (a && b)
      differences[i] = differences_along<T>(aligner.align(with_unit_rows(*a), with_unit_rows(*b)), *a, *b);
  });
  nuisance_scatter scatter(size);
  for (const auto& each : differences)
    if (each) scatter.add(*each);
  const auto rotation = scatter.whitening();
  whitening = product(whitening, rotation);
  context.for_each("whitening", features.size(), [&](std::size_t i) {
    if (auto& each = features[i]) *each = product(*each, rotation);
  });
}

}  // namespace detail

/// Frames (x - mean) A, where A whitens the differences between aligned frames of paired takes. What varies
/// between a speaker's own takes then counts for little, and what does not counts for much.
template <feature_extractor FrontEnd>
class whitened_front_end {
 public:
  struct stored {
    FrontEnd front_end{};
    std::vector<float> mean{};
    matrix<float> whitening{};

    static void fields(auto& self, auto&& visit) {
      visit("front_end", self.front_end);
      visit("mean", self.mean);
      visit("whitening", self.whitening);
    }
  };

  whitened_front_end() = default;
  explicit whitened_front_end(stored values) : stored_(std::move(values)) {
    require(stored_->whitening.shape(0) == dimension() && stored_->whitening.shape(1) == dimension(),
            "the whitening of ", dimension(), " features is ", stored_->whitening.shape(0), " by ",
            stored_->whitening.shape(1));
  }

  /// A trained front end, and its frames of each take that it was trained on, unless that is unusable.
  struct trained {
    whitened_front_end front_end;
    std::vector<std::optional<matrix<float>>> frames;
  };

  /// The front end takes the speech's sample rate.
  [[gnu::cold]] static trained train(const take_pairs& speech, FrontEnd front,
                                     const execution& context = {}) {
    if (const audio* sound = speech.takes.front().sound()) front = front.at_rate(sound->sample_rate_hz);
    auto features = speech.map([&](const recording& take) { return features_of(front, take); }, context);
    stored values{std::move(front)};
    detail::learn_whitening(speech, features, values.mean, values.whitening, context);
    return {whitened_front_end(std::move(values)), std::move(features)};
  }

  matrix<float> operator()(const recording& speech) const {
    return whitened(features_of(stored_->front_end, speech));
  }

  [[nodiscard]] matrix<float> whitened(matrix<float> features) const {
    return detail::whitened(std::move(features), stored_->mean, stored_->whitening);
  }

  [[nodiscard]] std::size_t dimension() const { return stored_->mean.size(); }
  [[nodiscard]] const stored& parameters() const { return *stored_; }

 private:
  frozen<stored> stored_;
};

}  // namespace sayso

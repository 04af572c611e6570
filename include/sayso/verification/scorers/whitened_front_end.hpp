#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/covariance/whitening.hpp"
#include "sayso/dtw.hpp"
#include "sayso/features/extractor.hpp"
#include "sayso/gmm/train.hpp"
#include "sayso/verification/scorers/take_pairs.hpp"

namespace sayso {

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
  static trained train(const take_pairs& speech, FrontEnd front, const execution& context = {}) {
    if (const audio* sound = speech.takes.front().sound()) front = front.at_rate(sound->sample_rate_hz);
    auto features = speech.map([&](const recording& take) { return features_of(front, take); }, context);
    std::vector<frames_view<float>> usable;
    for (const auto& each : features)
      if (each) usable.emplace_back(*each);
    const auto overall = training_frames<float>(usable).single_gaussian();

    // Pairs are aligned on standardised features, since the whitening is not known yet.
    const std::size_t size = overall.features();
    stored values{
        std::move(front), {overall.means().begin(), overall.means().end()}, zero_matrix(size, size)};
    for (std::size_t i = 0; i < size; ++i) values.whitening(i, i) = 1 / std::sqrt(overall.variances()(0, i));
    const whitened_front_end standardised(values);
    for (auto& each : features)
      if (each) each = standardised.whitened(std::move(*each));
    const dtw<cosine, slanted_band> aligner;
    const auto differences = context.map("aligning", speech.pairs.size(), [&](std::size_t i) {
      const auto& a = features[speech.pairs[i].first];
      const auto& b = features[speech.pairs[i].second];
      return a && b ? aligned_differences(aligner, *a, *b) : zero_matrix(0, size);
    });
    nuisance_scatter scatter(size);
    for (const auto& each : differences) scatter.add(each);
    const auto rotation = scatter.whitening();
    values.whitening = detail::product(values.whitening, rotation);
    context.for_each("whitening", features.size(), [&](std::size_t i) {
      if (auto& each = features[i]) each = detail::product(*each, rotation);
    });
    return {whitened_front_end(std::move(values)), std::move(features)};
  }

  matrix<float> operator()(const recording& speech) const {
    return whitened(features_of(stored_->front_end, speech));
  }

  [[nodiscard]] matrix<float> whitened(matrix<float> features) const {
    if (features.shape(1) != dimension())
      throw unusable_input(reason::wrong_dimension, "a frame has ", features.shape(1),
                           " features, and the model ", dimension());
    for (std::size_t t = 0; t < features.shape(0); ++t)
      std::ranges::transform(row_of(features, t), stored_->mean, row_of(features, t).begin(), std::minus{});
    return detail::product(features, stored_->whitening);
  }

  [[nodiscard]] std::size_t dimension() const { return stored_->mean.size(); }
  [[nodiscard]] const stored& parameters() const { return *stored_; }

 private:
  frozen<stored> stored_;
};

}  // namespace sayso

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/gmm/train.hpp"
#include "sayso/verification/scorers/whitened_front_end.hpp"

namespace sayso {
namespace detail {

/// The mixture whose posteriors are these to the power 1 / softness, normalised.
inline gaussian_mixture<float> softened(mixture_parameters<float> values, float softness) {
  std::vector<double> logs(values.weights.size());
  for (std::size_t k = 0; k < values.weights.size(); ++k) {
    logs[k] = std::log(values.weights[k]) / softness;
    for (float& variance : row_of(values.variances, k)) {
      logs[k] += std::log(variance) * (1 - 1 / softness) / 2;
      variance *= softness;
    }
  }
  const double highest = *std::max_element(logs.begin(), logs.end());
  double total = 0;
  for (double& each : logs) total += each = std::exp(std::max(each - highest, -70.0));
  for (std::size_t k = 0; k < logs.size(); ++k) values.weights[k] = static_cast<float>(logs[k] / total);
  return gaussian_mixture<float>(std::move(values));
}

/// Every k-th frame of the series in turn, for the least k that gives at most `most`.
inline matrix<float> evenly_sampled(const std::vector<std::optional<matrix<float>>>& series,
                                    std::size_t most) {
  std::vector<frames_view<float>> all;  // of one frame each
  for (const auto& each : series)
    for (std::size_t t = 0; each && t < each->shape(0); ++t)
      all.push_back(frames_view(*each).slice(t, t + 1));
  require(!all.empty() && most > 0, "there are no frames to sample");
  const std::size_t stride = round_up(all.size(), most) / most;
  auto sample = zero_matrix(round_up(all.size(), stride) / stride, all.front().features());
  for (std::size_t t = 0; t < sample.shape(0); ++t)
    std::copy_n(all[t * stride].data(), sample.shape(1), row_of(sample, t).data());
  return sample;
}

}  // namespace detail

template <feature_extractor FrontEnd>
struct sound_class_options {
  FrontEnd front_end{};
  std::size_t classes = 64;  ///< fewer if the background has under 50 frames for each
  float softness = 2;  ///< posteriors are raised to the power 1 / softness, so a frame has several classes
  take_pair_options pairs{};
};

/// How the average speaker makes each sound: a Gaussian mixture over whitened frames. It knows nothing of
/// words, so it serves any phrase. A voice is then described by how it departs from the classes' centres.
template <feature_extractor FrontEnd>
class sound_classes {
 public:
  struct stored {
    whitened_front_end<FrontEnd> front_end{};
    gaussian_mixture<float> mixture{};
    matrix<float> centres{};  ///< each class's mean under the softened posteriors

    static void fields(auto& self, auto&& visit) {
      visit("front_end", self.front_end);
      visit("mixture", self.mixture);
      visit("centres", self.centres);
    }
  };

  sound_classes() = default;
  explicit sound_classes(stored values) : stored_(std::move(values)) {
    require(stored_->centres.shape() == stored_->mixture.means().shape(),
            "the sound classes' centres do not match their mixture");
  }

  [[gnu::cold]] static sound_classes train(const typename whitened_front_end<FrontEnd>::trained& speech,
                                           const sound_class_options<FrontEnd>& options,
                                           const execution& context = {}) {
    constexpr std::size_t least_frames_a_class = 50;
    constexpr std::size_t most_frames_a_class = 700;
    require(options.classes > 0, "there must be at least one sound class");
    require(options.softness > 0, "softness must be positive, not ", options.softness);
    const auto sample = detail::evenly_sampled(speech.frames, options.classes * most_frames_a_class);
    const std::vector series(1, frames_view(sample));
    const training_frames<float> frames(series);
    const std::size_t classes = std::min(options.classes, frames.frames() / least_frames_a_class + 1);
    const mixture_options sizes{.components = classes,
                                .iterations = 5,
                                .iterations_per_split = 3,
                                .variance_floor = 0.05,
                                .seed = options.pairs.seed};
    auto mixture = detail::softened(train_mixture(frames, sizes, context).parameters(), options.softness);
    auto centres = map_adapt(mixture, frames.statistics(mixture, context), {.relevance = 1}).means();
    return sound_classes({speech.front_end, std::move(mixture), std::move(centres)});
  }

  /// Frames x features of r_t = x_t - sum_k P(k | x_t) centre_k.
  [[nodiscard]] matrix<float> frame_residuals(const recording& speech) const {
    auto frames = stored_->front_end(speech);
    const auto expected = detail::product(stored_->mixture.posteriors(frames), stored_->centres);
    for (std::size_t i = 0; i < frames.size(); ++i) frames.data()[i] -= expected.data()[i];
    return frames;
  }

  /// Classes x features of sum_t P(k | x_t) (x_t - centre_k) / (deviation_k sqrt(n_k + relevance)), where
  /// n_k = sum_t P(k | x_t).
  [[nodiscard]] matrix<float> class_residuals(const matrix<float>& whitened, double relevance) const {
    const auto statistics = statistics_of(stored_->mixture, whitened, statistics_order::first);
    auto residuals = stored_->centres;
    for (std::size_t k = 0; k < residuals.shape(0); ++k) {
      const double count = statistics.counts[k];
      const auto row = row_of(residuals, k);
      const auto sums = row_of(statistics.sums, k);
      const auto variances = row_of(stored_->mixture.variances(), k);
      for (std::size_t i = 0; i < row.size(); ++i)
        row[i] =
            static_cast<float>((sums[i] - count * row[i]) / std::sqrt(variances[i] * (count + relevance)));
    }
    return residuals;
  }

  [[nodiscard]] const whitened_front_end<FrontEnd>& front() const { return stored_->front_end; }
  [[nodiscard]] std::size_t dimension() const { return stored_->mixture.features(); }
  [[nodiscard]] const stored& parameters() const { return *stored_; }

 private:
  frozen<stored> stored_;
};

}  // namespace sayso

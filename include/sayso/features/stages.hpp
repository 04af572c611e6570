// Steps that follow the cepstra. Each also works alone, on any frames x features matrix.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/matrix.hpp"

namespace sayso {

/// | Expression               | Result          | Meaning                                                   |
/// |--------------------------|-----------------|-----------------------------------------------------------|
/// | `stage.dimension(width)` | size_t          | features out for `width` in; throws on bad settings       |
/// | `stage(features)`        | `matrix<float>` | takes a `matrix<float>`, and keeps its number of frames   |
template <class S>
concept feature_stage =
    std::semiregular<S> && requires(const S& stage, std::size_t width, matrix<float> features) {
      { stage.dimension(width) } -> std::convertible_to<std::size_t>;
      { stage(std::move(features)) } -> std::same_as<matrix<float>>;
    };

/// Appends each feature's first-order orthogonal polynomial coefficient, its least-squares slope:
/// d[t] = sum over k = 1 ... reach of k (x[t + k] - x[t - k]) / (2 sum of k^2). Edges are replicated.
struct deltas {
  static constexpr std::string_view name = "deltas";

  std::size_t reach = 2;  ///< the window has 2 reach + 1 frames

  bool operator==(const deltas&) const = default;

  [[nodiscard]] std::size_t dimension(std::size_t width) const {
    require(reach >= 1 && reach <= 50, "the reach of deltas must be from 1 to 50 frames, not ", reach);
    return 2 * width;
  }

  matrix<float> operator()(const matrix<float>& features) const {
    using batch = detail::batch<float>;
    const frames_view<float> x = features;
    const std::size_t width = x.features();
    auto result = matrix<float>::from_shape({x.frames(), dimension(width)});
    if (x.frames() == 0) return result;

    // With the edges replicated, all rows are one flat array, whatever the width.
    std::vector<float> flat((x.frames() + 2 * reach) * width + batch::size);
    float* next = flat.data();
    for (std::size_t k = 0; k < reach; ++k) next = std::copy_n(x[0].data(), width, next);
    next = std::copy_n(x.data(), x.values().size(), next);
    for (std::size_t k = 0; k < reach; ++k) next = std::copy_n(x[x.frames() - 1].data(), width, next);

    // Each slope goes where its earliest input was, which no later slope reads.
    const float scale = 3 / static_cast<float>(reach * (reach + 1) * (2 * reach + 1));
    for (std::size_t i = 0; i < x.values().size(); i += batch::size) {
      const float* const now = &flat[i + reach * width];
      batch slope(0);
      for (std::size_t k = 1; k <= reach; ++k)
        slope += (batch::load_unaligned(now + k * width) - batch::load_unaligned(now - k * width)) *
                 static_cast<float>(k);
      (slope * scale).store_unaligned(&flat[i]);
    }
    for (std::size_t t = 0; t < x.frames(); ++t)
      std::copy_n(&flat[t * width], width, std::copy_n(x[t].data(), width, row_of(result, t).data()));
    return result;
  }

  static void fields(auto& self, auto&& visit) { visit("reach", self.reach); }
};

namespace detail {

/// The mean of term(x) down each column.
inline std::vector<float> column_means(frames_view<float> x, const auto& term) {
  std::vector<double> sums(x.features());
  for (std::size_t t = 0; t < x.frames(); ++t)
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += term(static_cast<double>(x[t][i]));
  std::vector<float> means(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i)
    means[i] = static_cast<float>(sums[i] / static_cast<double>(x.frames()));
  return means;
}

}  // namespace detail

/// Subtracts each feature's mean over the utterance, and with it any fixed channel.
struct mean_normalisation {
  static constexpr std::string_view name = "mean-normalisation";

  bool operator==(const mean_normalisation&) const = default;

  [[nodiscard]] static std::size_t dimension(std::size_t width) { return width; }

  matrix<float> operator()(matrix<float> features) const {
    const auto means = detail::column_means(features, [](double x) { return x; });
    for (std::size_t t = 0; t < features.shape(0); ++t) {
      const auto row = row_of(features, t);
      for (std::size_t i = 0; i < row.size(); ++i) row[i] -= means[i];
    }
    return features;
  }
};

/// Gives each feature a mean of 0 and a variance of 1 over the utterance. A constant feature becomes 0.
struct mean_variance_normalisation {
  static constexpr std::string_view name = "mean-variance-normalisation";

  bool operator==(const mean_variance_normalisation&) const = default;

  [[nodiscard]] static std::size_t dimension(std::size_t width) { return width; }

  matrix<float> operator()(matrix<float> features) const {
    features = mean_normalisation{}(std::move(features));
    auto scales = detail::column_means(features, [](double x) { return x * x; });
    for (float& scale : scales) scale = scale > 0 ? 1 / std::sqrt(scale) : 0;
    for (std::size_t t = 0; t < features.shape(0); ++t) {
      const auto row = row_of(features, t);
      for (std::size_t i = 0; i < row.size(); ++i) row[i] *= scales[i];
    }
    return features;
  }
};

}  // namespace sayso

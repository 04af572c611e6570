// New mixtures from old ones: the M step, MAP adaptation and splitting.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/gmm/statistics.hpp"

namespace sayso {
namespace detail {

/// Weights in proportion to `counts`, none so small that its component could never return.
template <std::floating_point T>
std::vector<T> weights_from(std::vector<double> counts) {
  const double least = 1e-7 * std::accumulate(counts.begin(), counts.end(), 0.0);
  for (double& count : counts) count = std::max(count, least);
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  std::vector<T> weights(counts.size());
  for (std::size_t k = 0; k < counts.size(); ++k) weights[k] = static_cast<T>(counts[k] / total);
  return weights;
}

}  // namespace detail

/// The M step. No variance ends below its feature's floor, and a component that saw no data keeps its
/// Gaussian.
template <std::floating_point T>
gaussian_mixture<T> maximise(const gaussian_mixture<T>& mixture, const mixture_statistics& statistics,
                             std::span<const double> variance_floors) {
  constexpr double least_count = 0.01;
  statistics.require_fit(mixture);
  require(statistics.has_squares(), "the M step needs second-order statistics");
  require(variance_floors.size() == mixture.features(), "there are ", mixture.features(), " features, but ",
          variance_floors.size(), " variance floors");
  mixture_parameters<T> next = mixture.parameters();
  if (statistics.frames() >= least_count) next.weights = detail::weights_from<T>(statistics.counts);
  for (std::size_t k = 0; k < mixture.components(); ++k) {
    const double count = statistics.counts[k];
    for (std::size_t i = 0; i < mixture.features(); ++i) {
      double variance = next.variances(k, i);
      if (count >= least_count) {
        const double mean = statistics.sums(k, i) / count;
        next.means(k, i) = static_cast<T>(mean);
        variance = statistics.squares(k, i) / count - mean * mean;
      }
      next.variances(k, i) = static_cast<T>(std::max(variance, variance_floors[i]));
    }
  }
  return gaussian_mixture<T>(std::move(next));
}

struct map_options {
  double relevance = 16;  ///< the prior counts as this many frames in each component
  bool adapt_variances = false;
  bool adapt_weights = false;

  static void fields(auto& self, auto&& visit) {
    visit("relevance", self.relevance);
    visit("adapt_variances", self.adapt_variances);
    visit("adapt_weights", self.adapt_weights);
  }
};

/// Maximum a posteriori adaptation: mean = (sum g x + relevance * prior mean) / (sum g + relevance), and
/// likewise for second moments and weights.
template <std::floating_point T>
gaussian_mixture<T> map_adapt(const gaussian_mixture<T>& prior, const mixture_statistics& statistics,
                              const map_options& options = {}) {
  statistics.require_fit(prior);
  const double relevance = options.relevance;
  require(relevance > 0 && std::isfinite(relevance), "the relevance factor must be positive and finite, not ",
          relevance);
  require(!options.adapt_variances || statistics.has_squares(),
          "adapting variances needs second-order statistics");
  mixture_parameters<T> next = prior.parameters();
  std::vector<double> counts = statistics.counts;
  for (std::size_t k = 0; k < prior.components(); ++k) {
    const double count = statistics.counts[k] + relevance;
    counts[k] += relevance * static_cast<double>(prior.components()) * prior.weights()[k];
    for (std::size_t i = 0; i < prior.features(); ++i) {
      const double prior_mean = prior.means()(k, i);
      const double mean = (statistics.sums(k, i) + relevance * prior_mean) / count;
      next.means(k, i) = static_cast<T>(mean);
      if (!options.adapt_variances) continue;
      const double prior_share = relevance * prior.variances()(k, i) / count;
      const double spread =
          (statistics.squares(k, i) + relevance * prior_mean * prior_mean) / count - mean * mean;
      next.variances(k, i) = static_cast<T>(prior_share + std::max(spread, 0.0));
    }
  }
  if (options.adapt_weights) next.weights = detail::weights_from<T>(std::move(counts));
  return gaussian_mixture<T>(std::move(next));
}

/// Halves the heaviest component until there are `components`. The halves part by 0.2 deviations each way
/// along every feature, in seeded directions.
template <std::floating_point T>
[[gnu::cold]] gaussian_mixture<T> split(const gaussian_mixture<T>& mixture, std::size_t components,
                                        random_source& random) {
  require(mixture.components() > 0 && components >= mixture.components(), "a mixture of ",
          mixture.components(), " components cannot be split into ", components);
  mixture_parameters<T> next{mixture.weights(), zero_matrix<T>(components, mixture.features()),
                             zero_matrix<T>(components, mixture.features())};
  std::copy_n(mixture.means().data(), mixture.means().size(), next.means.data());
  std::copy_n(mixture.variances().data(), mixture.variances().size(), next.variances.data());
  for (std::size_t child = mixture.components(); child < components; ++child) {
    const auto parent = static_cast<std::size_t>(std::max_element(next.weights.begin(), next.weights.end()) -
                                                 next.weights.begin());
    next.weights[parent] /= 2;
    next.weights.push_back(next.weights[parent]);
    for (std::size_t i = 0; i < mixture.features(); ++i) {
      next.variances(child, i) = next.variances(parent, i);
      const T step = std::sqrt(next.variances(parent, i)) / (random.below(2) == 0 ? 5 : -5);
      next.means(child, i) = next.means(parent, i) + step;
      next.means(parent, i) -= step;
    }
  }
  return gaussian_mixture<T>(std::move(next));
}

}  // namespace sayso

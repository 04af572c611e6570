#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/core/matrix.hpp"
#include "sayso/gmm/kernels.hpp"

namespace sayso {

template <std::floating_point T = float>
struct mixture_parameters {
  std::vector<T> weights{};  ///< positive, with a sum of 1
  matrix<T> means{};         ///< components x features
  matrix<T> variances{};     ///< components x features

  static void fields(auto& self, auto&& visit) {
    visit("weights", self.weights);
    visit("means", self.means);
    visit("variances", self.variances);
  }
};

/// Scratch memory. Once warm, it serves any mixture without allocating.
template <std::floating_point T = float>
struct mixture_workspace {
  detail::frame_block<T> block;
  detail::moment_sums<T> sums;
};

/// p(x) = sum_k w_k N(x; mean_k, diag(variance_k)). Logarithms are natural.
template <std::floating_point T = float>
class gaussian_mixture {
 public:
  gaussian_mixture() = default;

  explicit gaussian_mixture(mixture_parameters<T> values)
      : parameters_(std::move(values)), table_(tabulated()) {}

  [[nodiscard]] std::size_t components() const { return weights().size(); }
  [[nodiscard]] std::size_t features() const { return means().shape(1); }
  [[nodiscard]] const std::vector<T>& weights() const { return parameters_->weights; }
  [[nodiscard]] const matrix<T>& means() const { return parameters_->means; }
  [[nodiscard]] const matrix<T>& variances() const { return parameters_->variances; }
  [[nodiscard]] const mixture_parameters<T>& parameters() const { return *parameters_; }

  /// log p(x) of each frame. A frame with NaN or infinity does not get a finite value.
  void log_likelihoods(frames_view<T> series, std::span<T> results, mixture_workspace<T>& scratch) const {
    require(results.size() == series.frames(), "there is room for ", results.size(), " results, not ",
            series.frames());
    for_each_block(series, scratch, [&](std::size_t first, frames_view<T> frames) {
      std::copy_n(scratch.block.log_sum().data(), frames.frames(), &results[first]);
    });
  }

  [[nodiscard]] std::vector<T> log_likelihoods(frames_view<T> series) const {
    std::vector<T> results(series.frames());
    mixture_workspace<T> scratch;
    log_likelihoods(series, results, scratch);
    return results;
  }

  template <expression E>
    requires(!std::same_as<E, matrix<T>>)
  [[nodiscard]] std::vector<T> log_likelihoods(const E& series) const {
    return log_likelihoods(to_matrix<T>(series));
  }

  [[nodiscard]] double mean_log_likelihood(frames_view<T> series, mixture_workspace<T>& scratch) const {
    if (series.frames() == 0) throw unusable_input(reason::too_short, "there are no frames to score");
    double sum = 0;
    for_each_block(series, scratch, [&](std::size_t /*first*/, frames_view<T> frames) {
      const auto values = scratch.block.log_sum();
      sum = std::accumulate(values.data(), values.data() + frames.frames(), sum);
    });
    return sum / static_cast<double>(series.frames());
  }

  /// Frames x components of P(k | x).
  [[nodiscard]] matrix<T> posteriors(frames_view<T> series) const {
    auto result = matrix<T>::from_shape({series.frames(), components()});
    mixture_workspace<T> scratch;
    for_each_block(series, scratch, [&](std::size_t first, frames_view<T> frames) {
      scratch.block.log_sum();
      for (std::size_t frame = 0; frame < frames.frames(); ++frame) {
        const T scale = 1 / scratch.block.sum(frame);
        const auto row = row_of(result, first + frame);
        for (std::size_t k = 0; k < row.size(); ++k) row[k] = scratch.block.terms(k)[frame] * scale;
      }
    });
    return result;
  }

  /// Calls visit(first frame, frames) for each block, whose terms are then log(w_k N_k(x)).
  template <class Visit>
  void for_each_block(frames_view<T> series, mixture_workspace<T>& scratch, const Visit& visit) const {
    require_fit(series);
    for (std::size_t first = 0; first < series.frames(); first += detail::frame_block<T>::size) {
      const auto frames = scratch.block.load(series, first);
      evaluate(scratch.block);
      visit(first, frames);
    }
  }

  /// For frames that meet many mixtures: load each block once, after `require_fit`.
  void evaluate(detail::frame_block<T>& block) const { block.evaluate(*table_); }

  void require_fit(frames_view<T> series) const {
    require(components() > 0, "the mixture is empty");
    if (series.features() != features())
      throw unusable_input(reason::wrong_dimension, "the frames have ", series.features(),
                           " features, but the mixture has ", features());
  }

 private:
  /// Checks the parameters, and lays them out for `frame_block::evaluate`.
  [[nodiscard]] matrix<T> tabulated() const {
    require(components() > 0 && features() > 0 && means().shape(0) == components() &&
                variances().shape() == means().shape(),
            "a mixture of ", components(), " components has means of ", means().shape(0), " by ", features(),
            " and variances of ", variances().shape(0), " by ", variances().shape(1));
    const double total = std::accumulate(weights().begin(), weights().end(), 0.0);
    require(std::abs(total - 1) < 1e-3, "a mixture's weights must sum to 1, not ", total);
    auto table = zero_matrix<T>(components(), 1 + 2 * features());
    for (std::size_t component = 0; component < components(); ++component) {
      const auto row = row_of(table, component);
      row[0] = std::log(weights()[component]);
      for (std::size_t i = 0; i < features(); ++i) {
        const T variance = variances()(component, i);
        row[0] -= std::log(2 * std::numbers::pi_v<T> * variance) / 2;
        row[1 + 2 * i] = 1 / std::sqrt(2 * variance);
        row[2 + 2 * i] = -means()(component, i) * row[1 + 2 * i];
      }
      require(all_finite<T>(row), "component ", component,
              " needs a positive weight, finite means and positive variances");
    }
    return table;
  }

  frozen<mixture_parameters<T>> parameters_;
  frozen<matrix<T>> table_;
};

}  // namespace sayso

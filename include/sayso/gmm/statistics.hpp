#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "sayso/gmm/mixture.hpp"

namespace sayso {

/// Adapting means needs only first-order sums, which cost half as much.
enum class statistics_order { first, second };

/// The E step's sums over frames, where g_k is a frame's posterior of component k.
struct mixture_statistics {
  std::vector<double> counts{};  ///< sum g_k
  matrix<double> sums{};         ///< components x features of sum g_k x
  matrix<double> squares{};      ///< sum g_k x^2; no rows in first-order statistics
  double log_likelihood = 0;

  mixture_statistics() = default;

  template <std::floating_point T>
  explicit mixture_statistics(const gaussian_mixture<T>& mixture,
                              statistics_order order = statistics_order::second)
      : counts(mixture.components()),
        sums(zero_matrix<double>(mixture.components(), mixture.features())),
        squares(zero_matrix<double>(order == statistics_order::second ? mixture.components() : 0,
                                    mixture.features())) {}

  [[nodiscard]] double frames() const { return std::accumulate(counts.begin(), counts.end(), 0.0); }
  [[nodiscard]] bool has_squares() const { return squares.size() > 0; }

  /// Adds frames, each counted `weights[frame]` times if there are weights.
  template <std::floating_point T>
  void add(const gaussian_mixture<T>& mixture, std::type_identity_t<frames_view<T>> series,
           mixture_workspace<T>& scratch, std::type_identity_t<std::span<const T>> weights = {}) {
    constexpr std::size_t run_frames = 1024;  // summed in T before they join the doubles
    require_fit(mixture);
    mixture.require_fit(series);
    require(weights.empty() || weights.size() == series.frames(), "there are ", series.frames(),
            " frames, but ", weights.size(), " weights");
    for (std::size_t begin = 0; begin < series.frames(); begin += run_frames) {
      const auto run = series.slice(begin, std::min(begin + run_frames, series.frames()));
      scratch.sums.reset(mixture.components(), run[0], has_squares());
      mixture.for_each_block(run, scratch, [&](std::size_t first, frames_view<T> block) {
        const auto log_likelihoods = scratch.block.log_sum();
        typename detail::frame_block<T>::per_frame scales{};
        double sum = 0;
        for (std::size_t i = 0; i < block.frames(); ++i) {
          const T weight = weights.empty() ? 1 : weights[begin + first + i];
          sum += weight * log_likelihoods[i];
          scales[i] = weight / scratch.block.sum(i);
        }
        if (!std::isfinite(sum))
          throw unusable_input(reason::not_finite, "a frame holds NaN, infinity or a huge value");
        log_likelihood += sum;
        scratch.sums.add(block, scratch.block, scales);
      });
      add_run(scratch.sums, run[0]);
    }
  }

  mixture_statistics& operator+=(const mixture_statistics& more) {
    require(more.counts.size() == counts.size() && more.sums.shape() == sums.shape() &&
                more.squares.shape() == squares.shape(),
            "statistics of different mixtures or orders cannot be added");
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += more.counts[i];
    for (std::size_t i = 0; i < sums.size(); ++i) sums.data()[i] += more.sums.data()[i];
    for (std::size_t i = 0; i < squares.size(); ++i) squares.data()[i] += more.squares.data()[i];
    log_likelihood += more.log_likelihood;
    return *this;
  }

  template <std::floating_point T>
  void require_fit(const gaussian_mixture<T>& mixture) const {
    require(counts.size() == mixture.components() && sums.shape() == mixture.means().shape() &&
                (!has_squares() || squares.shape() == sums.shape()),
            "the statistics are not those of a mixture of ", mixture.components(), " components and ",
            mixture.features(), " features");
  }

  static void fields(auto& self, auto&& visit) {
    visit("counts", self.counts);
    visit("sums", self.sums);
    visit("squares", self.squares);
    visit("log_likelihood", self.log_likelihood);
  }

 private:
  template <std::floating_point T>
  void add_run(const detail::moment_sums<T>& run, std::span<const T> origin) {
    for (std::size_t component = 0; component < counts.size(); ++component) {
      const double count = run.count(component);
      const T* const offsets = run.sums(component);
      counts[component] += count;
      const auto sum = row_of(sums, component);
      for (std::size_t i = 0; i < origin.size(); ++i) sum[i] += offsets[i] + count * origin[i];
      if (!has_squares()) continue;
      const auto square = row_of(squares, component);
      for (std::size_t i = 0; i < origin.size(); ++i)
        square[i] += offsets[origin.size() + i] + origin[i] * (2.0 * offsets[i] + count * origin[i]);
    }
  }
};

template <std::floating_point T>
mixture_statistics statistics_of(const gaussian_mixture<T>& mixture,
                                 std::type_identity_t<frames_view<T>> series,
                                 statistics_order order = statistics_order::second) {
  mixture_statistics statistics(mixture, order);
  mixture_workspace<T> scratch;
  statistics.add(mixture, series, scratch);
  return statistics;
}

}  // namespace sayso

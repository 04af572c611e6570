// Expectation-maximisation over many series.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/gmm/update.hpp"

namespace sayso {

enum class mixture_start {
  splitting,      ///< one Gaussian, doubled again and again with EM in between
  random_frames,  ///< means at seeded frames, with the variance of all the data
};

struct mixture_options {
  std::size_t components = 64;
  std::size_t iterations = 10;           ///< at full size
  std::size_t iterations_per_split = 4;  ///< at each smaller size
  double variance_floor = 0.01;          ///< as a share of each feature's variance over all the data
  mixture_start start = mixture_start::splitting;
  std::uint64_t seed = 0;
};

namespace detail {

/// Adds up gather(begin, end) over runs of `count` items. The runs do not depend on the executor, so neither
/// does the rounding.
template <class Gather>
auto sum_over_runs(std::size_t count, const execution& context, const Gather& gather) {
  std::array<std::invoke_result_t<const Gather&, std::size_t, std::size_t>, 16> parts;
  const std::size_t runs = std::clamp<std::size_t>(count, 1, parts.size());
  context.silent().for_each(
      "", runs, [&](std::size_t run) { parts[run] = gather(run * count / runs, (run + 1) * count / runs); });
  for (std::size_t run = 1; run < runs; ++run) parts.front() += parts[run];
  return std::move(parts.front());
}

}  // namespace detail

/// Series that are trained on together, not owned.
template <std::floating_point T = float>
class training_frames {
 public:
  /// Any range of matrices or views.
  template <std::ranges::input_range Series>
    requires std::convertible_to<std::ranges::range_reference_t<const Series>, frames_view<T>>
  explicit training_frames(const Series& all_series) {
    constexpr std::size_t piece_frames = 4096;  // so that one long series still spreads over threads
    for (const frames_view<T> series : all_series) {
      for (std::size_t begin = 0; begin < series.frames(); begin += piece_frames)
        pieces_.push_back(series.slice(begin, std::min(begin + piece_frames, series.frames())));
      frames_ += series.frames();
    }
    require(frames_ > 0 && features() > 0, "there are no frames to train on");
    for (const auto& piece : pieces_) {
      require(piece.features() == features(), "some series have ", features(), " features and others ",
              piece.features());
      if (!all_finite(piece.values()))
        throw unusable_input(reason::not_finite, "a training frame holds NaN or infinity");
    }
  }

  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::size_t features() const { return pieces_.front().features(); }

  /// The E step.
  [[nodiscard]] mixture_statistics statistics(const gaussian_mixture<T>& mixture,
                                              const execution& context = {}) const {
    return detail::sum_over_runs(pieces_.size(), context, [&](std::size_t begin, std::size_t end) {
      mixture_statistics sums(mixture);
      mixture_workspace<T> scratch;
      for (std::size_t piece = begin; piece < end; ++piece) sums.add(mixture, pieces_[piece], scratch);
      return sums;
    });
  }

  /// The mean and variance of all frames. A constant feature gets a variance of 1.
  [[nodiscard]] gaussian_mixture<T> single_gaussian() const {
    const auto origin = to_matrix(pieces_.front().slice(0, 1));
    std::vector<double> sums(features());
    std::vector<double> squares(features());
    for (const auto& piece : pieces_) {
      for (std::size_t frame = 0; frame < piece.frames(); ++frame) {
        for (std::size_t i = 0; i < sums.size(); ++i) {
          const double offset = piece[frame][i] - origin.data()[i];
          sums[i] += offset;
          squares[i] += offset * offset;
        }
      }
    }
    mixture_parameters<T> single{{1}, origin, origin};
    for (std::size_t i = 0; i < features(); ++i) {
      const double shift = sums[i] / static_cast<double>(frames_);
      const auto variance = static_cast<T>(squares[i] / static_cast<double>(frames_) - shift * shift);
      single.means(0, i) += static_cast<T>(shift);
      single.variances(0, i) = variance > 0 ? variance : 1;
    }
    return gaussian_mixture<T>(std::move(single));
  }

  /// Equal components with the variance of `single`, each at a frame drawn from its own stretch of the data.
  [[nodiscard, gnu::cold]] gaussian_mixture<T> at_random_frames(const gaussian_mixture<T>& single,
                                                                std::size_t components,
                                                                random_source& random) const {
    require(components > 0 && components <= frames_, frames_, " frames cannot seed ", components,
            " components");
    mixture_parameters<T> seeded = split(single, components, random).parameters();
    for (T& weight : seeded.weights) weight = 1 / static_cast<T>(components);
    auto piece = pieces_.begin();
    for (std::size_t k = 0, passed = 0; k < components; ++k) {
      const std::size_t frame = k * frames_ / components + random.below(frames_ / components);
      for (; frame >= passed + piece->frames(); ++piece) passed += piece->frames();
      std::copy_n((*piece)[frame - passed].data(), features(), row_of(seeded.means, k).data());
    }
    return gaussian_mixture<T>(std::move(seeded));
  }

 private:
  std::vector<frames_view<T>> pieces_;
  std::size_t frames_ = 0;
};

/// `share` of each variance of a single Gaussian.
template <std::floating_point T>
std::vector<double> variance_floors(const gaussian_mixture<T>& single, double share) {
  require(share > 0 && share <= 1, "the variance floor is a share above 0 and at most 1, not ", share);
  std::vector<double> floors;
  for (const T variance : row_of(single.variances(), 0)) floors.push_back(share * variance);
  return floors;
}

template <std::floating_point T>
gaussian_mixture<T> train_mixture(const training_frames<T>& data, const mixture_options& options = {},
                                  const execution& context = {}) {
  require(options.components > 0 && options.components <= data.frames(), data.frames(),
          " frames cannot train a mixture of ", options.components, " components");
  random_source random(options.seed);
  gaussian_mixture<T> mixture = data.single_gaussian();
  const auto floors = variance_floors(mixture, options.variance_floor);

  std::vector<std::size_t> sizes;  // of each iteration
  if (options.start == mixture_start::random_frames)
    mixture = data.at_random_frames(mixture, options.components, random);
  for (std::size_t size = 2 * mixture.components(); size < options.components; size *= 2)
    for (std::size_t i = 0; i < options.iterations_per_split; ++i) sizes.push_back(size);
  for (std::size_t i = 0; i < options.iterations; ++i) sizes.push_back(options.components);
  for (std::size_t done = 0; done < sizes.size(); ++done) {
    mixture = split(mixture, sizes[done], random);
    mixture = maximise(mixture, data.statistics(mixture, context), floors);
    context.report({"mixture", done + 1, sizes.size()});
  }
  return split(mixture, options.components, random);  // changes nothing, unless there were no iterations
}

/// From a range of matrices or views.
template <std::ranges::input_range Series,
          std::floating_point T = typename std::ranges::range_value_t<Series>::value_type>
gaussian_mixture<T> train_mixture(const Series& all_series, const mixture_options& options = {},
                                  const execution& context = {}) {
  return train_mixture(training_frames<T>(all_series), options, context);
}

/// From one series of frames x features.
template <expression E>
auto train_mixture(const E& series, const mixture_options& options = {}, const execution& context = {}) {
  using T = std::conditional_t<std::same_as<typename E::value_type, double>, double, float>;
  if constexpr (std::same_as<E, matrix<T>>)
    return train_mixture(std::span(&series, 1), options, context);
  else
    return train_mixture(to_matrix<T>(series), options, context);
}

}  // namespace sayso

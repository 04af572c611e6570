#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/covariance/moments.hpp"
#include "sayso/detail/linear_algebra.hpp"
#include "sayso/detail/soft_maximum.hpp"
#include "sayso/fusion/policy.hpp"

namespace sayso {
namespace detail {

/// Minimises sum_i weight_i log(1 + exp(-x . row_i)) + penalty |x|^2 / 2 by Newton's method. A row is a
/// trial's scores and a 1, negated unless it is a target. The last element of x, the offset, has no penalty.
struct logistic_problem {
  matrix<double> rows;
  std::vector<double> weights;
  double penalty = 0;

  [[nodiscard]] std::vector<double> solve() const {
    constexpr int most_steps = 100;
    constexpr int most_halvings = 30;
    std::vector<double> x(rows.shape(1));
    double least = loss(x);
    for (int iteration = 0; iteration < most_steps; ++iteration) {
      const double before = least;
      const std::vector<double> step = newton_step(x);
      for (int halvings = 0; halvings < most_halvings && least == before; ++halvings) {
        std::vector<double> next = x;
        for (std::size_t i = 0; i < x.size(); ++i) next[i] += std::ldexp(step[i], -halvings);
        if (const double reached = loss(next); reached < least) {
          least = reached;
          x = std::move(next);
        }
      }
      if (before - least <= 1e-10 * before) break;
    }
    return x;
  }

  [[nodiscard]] double margin(const std::vector<double>& x, std::size_t trial) const {
    return std::inner_product(x.begin(), x.end(), row_of(rows, trial).begin(), 0.0);
  }

  [[nodiscard]] double loss(const std::vector<double>& x) const {
    double sum = penalty / 2 * std::inner_product(x.begin(), x.end() - 1, x.begin(), 0.0);
    for (std::size_t trial = 0; trial < weights.size(); ++trial) {
      const double score = margin(x, trial);
      sum += weights[trial] * detail::soft_maximum(-score, 0);
    }
    return sum;
  }

  /// The gradient's own direction serves if the curvature has vanished.
  [[nodiscard]] std::vector<double> newton_step(const std::vector<double>& x) const {
    std::vector<double> downhill(x.size());
    auto curvature = zero_matrix<double>(x.size(), x.size());
    for (std::size_t i = 0; i + 1 < x.size(); ++i) {
      downhill[i] = -penalty * x[i];
      curvature(i, i) = penalty;
    }
    for (std::size_t trial = 0; trial < weights.size(); ++trial) {
      const double miss = 1 / (1 + std::exp(margin(x, trial)));
      const auto row = row_of(rows, trial);
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double pull = weights[trial] * miss * row[i];
        downhill[i] += pull;
        for (std::size_t j = 0; j < x.size(); ++j) curvature(i, j) += pull * (1 - miss) * row[j];
      }
    }
    return solve_positive_definite(curvature, downhill).value_or(downhill);
  }
};

}  // namespace detail

/// Logistic regression with both classes weighted equally, so that the result is a natural-log likelihood
/// ratio. Scores are standardised for the fit, so their units do not matter.
struct logistic_fusion {
  static constexpr std::string_view name = "logistic-fusion";

  /// The precision of a Gaussian prior on each standardised weight. It keeps weights finite on separable
  /// scores.
  double regularisation = 0.1;

  [[nodiscard]] linear_fusion fit(const matrix<double>& targets, const matrix<double>& others) const {
    require(regularisation > 0 && std::isfinite(regularisation),
            "regularisation must be positive and finite, not ", regularisation);
    const std::size_t parts = targets.shape(1);
    require(others.shape(1) == parts, "targets have ", parts, " scores each, but the others ",
            others.shape(1));
    const moments first = moments_of(targets);
    const moments second = moments_of(others);
    std::vector<double> centre(parts);
    std::vector<double> scale(parts);
    for (std::size_t i = 0; i < parts; ++i) {
      centre[i] = std::midpoint(first.mean[i], second.mean[i]);
      const double variance = std::midpoint(first.covariance(i, i), second.covariance(i, i)) +
                              std::pow(first.mean[i] - centre[i], 2);
      scale[i] = variance > 0 ? 1 / std::sqrt(variance) : 0;
    }

    // Each class weighs as much as this many trials: the harmonic mean of their counts.
    const double class_weight =
        2 / (1 / static_cast<double>(first.count) + 1 / static_cast<double>(second.count));
    detail::logistic_problem problem{
        zero_matrix<double>(first.count + second.count, parts + 1), {}, regularisation};
    for (const double sign : {1, -1}) {
      const frames_view<double> scores = sign > 0 ? targets : others;
      for (std::size_t trial = 0; trial < scores.frames(); ++trial) {
        const auto row = row_of(problem.rows, problem.weights.size());
        for (std::size_t i = 0; i < parts; ++i) row[i] = sign * (scores[trial][i] - centre[i]) * scale[i];
        row[parts] = sign;
        problem.weights.push_back(class_weight / static_cast<double>(scores.frames()));
      }
    }

    const std::vector<double> solution = problem.solve();
    linear_fusion line{std::vector<double>(parts), solution.back()};
    for (std::size_t i = 0; i < parts; ++i) {
      line.weights[i] = solution[i] * scale[i];
      line.offset -= centre[i] * line.weights[i];
    }
    return line;
  }

  static void fields(auto& self, auto&& visit) { visit("regularisation", self.regularisation); }
};

}  // namespace sayso

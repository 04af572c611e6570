#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include "sayso/hmm/state_graph.hpp"

namespace sayso {
namespace detail {

/// exp() of less than this is lost when added to 1.
inline constexpr double negligible_log = -37;

/// log(exp(a) + exp(b))
inline double log_add(double a, double b) {
  if (a < b) std::swap(a, b);
  return b > a + negligible_log ? a + std::log1p(std::exp(b - a)) : a;
}

/// Fills frames x states of log P(frames up to t, state j at t), and returns the log-likelihood.
template <std::floating_point T>
double forward_pass(const state_graph& graph, frames_view<T> log_emissions, matrix<double>& alphas) {
  require_trellis(graph, log_emissions);
  alphas.resize({log_emissions.frames(), graph.size()});
  for (std::size_t frame = 0; frame < log_emissions.frames(); ++frame) {
    for (std::size_t j = 0; j < graph.size(); ++j) {
      double sum = frame == 0 ? graph[j].log_start : impossible;
      if (frame > 0)
        for (const state_arc& arc : graph[j].incoming)
          sum = log_add(sum, row_of(alphas, frame - 1)[arc.from] + arc.log_probability);
      row_of(alphas, frame)[j] = sum + log_emissions[frame][graph[j].emission];
    }
  }
  double total = impossible;
  for (std::size_t j = 0; j < graph.size(); ++j)
    total = log_add(total, alphas(log_emissions.frames() - 1, j) + graph[j].log_end);
  return total;
}

}  // namespace detail

/// The log of the summed probability of all paths; `impossible` if there is none.
template <std::floating_point T>
double forward(const state_graph& graph, frames_view<T> log_emissions) {
  matrix<double> alphas;
  return detail::forward_pass(graph, log_emissions, alphas);
}

struct state_posteriors {
  double log_likelihood = impossible;
  matrix<double> occupancy{};   ///< states x frames of P(state j at t | all frames)
  std::vector<double> stays{};  ///< the expected number of steps from each state to itself
};

/// With no path, the posteriors are all zero.
template <std::floating_point T>
state_posteriors forward_backward(const state_graph& graph, frames_view<T> log_emissions) {
  constexpr double negligible = 1e-16;
  matrix<double> alphas;
  const double total = detail::forward_pass(graph, log_emissions, alphas);
  state_posteriors result{total, zero_matrix<double>(graph.size(), log_emissions.frames()),
                          std::vector<double>(graph.size())};
  if (!std::isfinite(total)) return result;

  const std::size_t last = log_emissions.frames() - 1;
  for (std::size_t j = 0; j < graph.size(); ++j)
    result.occupancy(j, last) = std::exp(alphas(last, j) + graph[j].log_end - total);
  // Each state hands its posterior back along its arcs, in the shares that they gave to its alpha. This needs
  // no betas, and skips the many states that no likely path visits.
  for (std::size_t frame = last; frame > 0; --frame) {
    for (std::size_t j = 0; j < graph.size(); ++j) {
      const double posterior = result.occupancy(j, frame);
      if (posterior < negligible) continue;
      const double arrived = alphas(frame, j) - log_emissions[frame][graph[j].emission];
      for (const state_arc& arc : graph[j].incoming) {
        const double share =
            posterior * std::exp(alphas(frame - 1, arc.from) + arc.log_probability - arrived);
        result.occupancy(arc.from, frame - 1) += share;
        if (arc.from == j) result.stays[j] += share;
      }
    }
  }
  return result;
}

}  // namespace sayso

#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "sayso/gmm/update.hpp"
#include "sayso/hmm/word_model.hpp"

namespace sayso {

/// A speaker-dependent model: each state is MAP-adapted to its frames in the speaker's takes of the word.
template <std::floating_point T>
word_model<T> map_adapt(const word_model<T>& prior,
                        std::type_identity_t<std::span<const frames_view<T>>> takes,
                        const map_options& options = {}) {
  std::vector<word_state<T>> states = prior.states();
  std::vector<mixture_statistics> statistics;
  statistics.reserve(states.size());
  for (const auto& state : states)
    statistics.emplace_back(state.mixture,
                            options.adapt_variances ? statistics_order::second : statistics_order::first);
  hmm_workspace<T> scratch;
  for (const auto& take : takes) {
    prior.log_likelihood(take, scratch);
    for_each_visit(scratch.search.path, [&](std::size_t j, std::size_t begin, std::size_t end) {
      statistics[j].add(states[j].mixture, take.slice(begin, end), scratch.mixtures);
    });
  }
  for (std::size_t j = 0; j < states.size(); ++j)
    states[j].mixture = map_adapt(states[j].mixture, statistics[j], options);
  return word_model<T>(std::move(states));
}

}  // namespace sayso

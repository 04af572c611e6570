#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/gmm/mixture.hpp"
#include "sayso/hmm/viterbi.hpp"

namespace sayso {

template <std::floating_point T = float>
struct word_state {
  gaussian_mixture<T> mixture{};
  double stay = 0.5;  ///< the probability of another frame in this state

  static void fields(auto& self, auto&& visit) {
    visit("mixture", self.mixture);
    visit("stay", self.stay);
  }
};

/// Scratch memory. Once warm, scoring a word allocates nothing.
template <std::floating_point T = float>
struct hmm_workspace {
  mixture_workspace<T> mixtures;
  viterbi_workspace search;
  std::vector<const word_state<T>*> states;
  std::vector<T> emissions;

  void add_state(const word_state<T>& state) { states.push_back(&state); }
  void add_states(const std::vector<word_state<T>>& more) {
    for (const auto& state : more) add_state(state);
  }

  /// Frames x `states` of log p(frame | state), valid until the next call.
  frames_view<T> log_emissions(frames_view<T> series) {
    require_trellis_size(series.frames(), states.size());
    for (const auto* state : states) state->mixture.require_fit(series);
    if (!all_finite(series.values()))
      throw unusable_input(reason::not_finite, "a frame holds NaN or infinity");
    emissions.resize(series.frames() * states.size());
    for (std::size_t first = 0; first < series.frames(); first += detail::frame_block<T>::size) {
      const std::size_t frames = mixtures.block.load(series, first).frames();
      for (std::size_t j = 0; j < states.size(); ++j) {
        states[j]->mixture.evaluate(mixtures.block);
        const auto values = mixtures.block.log_sum();
        for (std::size_t i = 0; i < frames; ++i) emissions[(first + i) * states.size() + j] = values[i];
      }
    }
    if (!all_finite<T>(emissions))
      throw unusable_input(reason::not_finite, "a frame is too far from the model to have a likelihood");
    return {emissions.data(), series.frames(), states.size()};
  }
};

/// A left-to-right HMM with no skips: a path spends at least one frame in every state.
template <std::floating_point T = float>
class word_model {
 public:
  word_model() = default;

  explicit word_model(std::vector<word_state<T>> all_states)
      : states_(std::move(all_states)), graph_(chained()) {}

  [[nodiscard]] const std::vector<word_state<T>>& states() const { return *states_; }
  [[nodiscard]] const state_graph& graph() const { return *graph_; }
  [[nodiscard]] const std::vector<word_state<T>>& parameters() const { return *states_; }

  /// Of the best path, which is left in `scratch.search.path`.
  double log_likelihood(frames_view<T> series, hmm_workspace<T>& scratch) const {
    if (series.frames() < states_->size())
      throw unusable_input(reason::too_short, series.frames(), " frames cannot pass through ",
                           states_->size(), " states");
    scratch.states.clear();
    scratch.add_states(states());
    return viterbi(graph(), scratch.log_emissions(series), scratch.search);
  }

 private:
  [[nodiscard]] state_graph chained() const {
    require(!states().empty(), "a word model needs at least one state");
    state_graph chain(states().size());
    for (std::uint32_t j = 0; j < chain.size(); ++j) {
      const double stay = states()[j].stay;
      require(stay > 0 && stay < 1, "the probability of staying in a state must be between 0 and 1, not ",
              stay);
      chain[j].emission = j;
      chain[j].incoming.push_back({j, std::log(stay)});
      if (j > 0) chain[j].incoming.push_back({j - 1, std::log1p(-states()[j - 1].stay)});
    }
    chain.front().log_start = 0;
    chain.back().log_end = std::log1p(-states().back().stay);
    return chain;
  }

  frozen<std::vector<word_state<T>>> states_;
  frozen<state_graph> graph_;
};

}  // namespace sayso

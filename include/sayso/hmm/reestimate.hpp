// One iteration of embedded training: whole utterances against their transcripts, with no word boundaries
// given.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "sayso/gmm/train.hpp"
#include "sayso/hmm/forward_backward.hpp"
#include "sayso/hmm/network.hpp"

namespace sayso {

/// Features, not owned, and the words that they say.
template <std::floating_point T = float>
struct transcribed {
  frames_view<T> frames{};
  std::string text{};
};

/// How frames are shared out among states.
enum class state_assignment {
  uniform,     ///< equal stretches, whatever the models say: the first step from a flat start
  viterbi,     ///< along the best path
  baum_welch,  ///< by each state's posterior over all paths
};

/// The E step's sums for every state that has seen a frame. Refers to the models, which must outlive it.
template <std::floating_point T = float>
class word_statistics {
 public:
  [[nodiscard]] double log_likelihood() const { return log_likelihood_; }

  void add(const word_models<T>& models, const transcribed<T>& speech, state_assignment assignment,
           hmm_workspace<T>& scratch) {
    const auto network =
        detail::word_network<T>::sequence(models, spoken_words(speech.text), speech.frames.frames());
    if (assignment == state_assignment::uniform) return add_uniform(network, speech.frames, scratch);
    const auto emissions = network.log_emissions(speech.frames, scratch);
    if (assignment == state_assignment::baum_welch)
      return add_posteriors(network, speech.frames, forward_backward(network.graph(), emissions), scratch);

    log_likelihood_ += viterbi(network.graph(), emissions, scratch.search);
    for_each_visit(scratch.search.path, [&](std::size_t state, std::size_t begin, std::size_t end) {
      add_visit(network.model_of(state), speech.frames.slice(begin, end), scratch);
    });
  }

  word_statistics& operator+=(const word_statistics& more) {
    for (const auto& [state, sums] : more.states_) {
      sums_of(*state).mixture += sums.mixture;
      sums_of(*state).stays += sums.stays;
    }
    log_likelihood_ += more.log_likelihood_;
    return *this;
  }

  /// The M step. A state that saw no frame keeps its values.
  [[nodiscard]] word_state<T> maximised(const word_state<T>& state, std::span<const double> floors) const {
    const auto found = states_.find(&state);
    if (found == states_.end()) return state;
    const auto& [mixture, stays] = found->second;
    return {maximise(state.mixture, mixture, floors), std::clamp(stays / mixture.frames(), 0.01, 0.99)};
  }

 private:
  struct state_sums {
    mixture_statistics mixture;
    double stays = 0;
  };

  state_sums& sums_of(const word_state<T>& state) {
    const auto [place, is_new] = states_.try_emplace(&state);
    if (is_new) place->second.mixture = mixture_statistics(state.mixture);
    return place->second;
  }

  void add_visit(const word_state<T>& state, frames_view<T> frames, hmm_workspace<T>& scratch) {
    state_sums& sums = sums_of(state);
    sums.mixture.add(state.mixture, frames, scratch.mixtures);
    sums.stays += static_cast<double>(frames.frames() - 1);
  }

  /// Silence starts from the two ends of each utterance.
  void add_uniform(const detail::word_network<T>& network, frames_view<T> series, hmm_workspace<T>& scratch) {
    std::vector<std::size_t> spoken;
    for (std::size_t state = 0; state < network.graph().size(); ++state)
      if (network.unit_of(state).word) spoken.push_back(state);
    const std::size_t edge =
        network.unit_of(0).word ? 0 : std::min<std::size_t>((series.frames() - spoken.size()) / 2, 3);
    const std::size_t frames = series.frames() - 2 * edge;
    const auto boundary = [&](std::size_t i) { return edge + i * frames / spoken.size(); };
    for (std::size_t i = 0; i < spoken.size(); ++i)
      add_visit(network.model_of(spoken[i]), series.slice(boundary(i), boundary(i + 1)), scratch);
    if (edge == 0) return;
    for (const std::size_t begin : {std::size_t{0}, edge + frames})
      add_visit(network.model_of(0), series.slice(begin, begin + edge), scratch);
  }

  void add_posteriors(const detail::word_network<T>& network, frames_view<T> series,
                      const state_posteriors& posteriors, hmm_workspace<T>& scratch) {
    log_likelihood_ += posteriors.log_likelihood;
    std::vector<T> weights;
    for (std::size_t state = 0; state < network.graph().size(); ++state) {
      const auto occupancy = row_of(posteriors.occupancy, state);
      constexpr double negligible = 1e-6;
      std::size_t first = 0;
      std::size_t end = occupancy.size();
      while (first < end && occupancy[first] <= negligible) ++first;
      while (first < end && occupancy[end - 1] <= negligible) --end;
      if (first == end) continue;
      weights.resize(end - first);
      for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = static_cast<T>(occupancy[first + i]);
      const word_state<T>& model = network.model_of(state);
      state_sums& sums = sums_of(model);
      sums.mixture.add(model.mixture, series.slice(first, end), scratch.mixtures, weights);
      sums.stays += posteriors.stays[state];
    }
  }

  std::map<const word_state<T>*, state_sums> states_;
  double log_likelihood_ = 0;
};

/// The models with each state replaced by change(state, word), where `word` is null for silence.
template <std::floating_point T>
word_models<T> with_states(
    const word_models<T>& models,
    const std::type_identity_t<std::function<word_state<T>(const word_state<T>&, const std::string*)>>&
        change) {
  const auto changed = [&](const word_model<T>& model, const std::string* word) {
    std::vector<word_state<T>> states;
    for (const auto& state : model.states()) states.push_back(change(state, word));
    return word_model<T>(std::move(states));
  };
  word_models<T> result;
  for (const auto& [word, model] : models.words) result.words[word] = changed(model, &word);
  if (models.silence) result.silence = changed(*models.silence, nullptr);
  return result;
}

template <std::floating_point T = float>
struct reestimated {
  word_models<T> models;
  double log_likelihood = 0;  ///< of the speech under the models before the step; 0 for a uniform step
};

template <std::floating_point T>
reestimated<T> reestimate(const word_models<T>& models,
                          std::type_identity_t<std::span<const transcribed<T>>> speech,
                          state_assignment assignment, std::span<const double> floors,
                          const execution& context = {}) {
  const auto statistics =
      detail::sum_over_runs(speech.size(), context, [&](std::size_t begin, std::size_t end) {
        word_statistics<T> sums;
        hmm_workspace<T> scratch;
        for (const auto& each : speech.subspan(begin, end - begin))
          sums.add(models, each, assignment, scratch);
        return sums;
      });
  const auto maximised = [&](const word_state<T>& state, const std::string* /*word*/) {
    return statistics.maximised(state, floors);
  };
  return {with_states(models, maximised), statistics.log_likelihood()};
}

}  // namespace sayso

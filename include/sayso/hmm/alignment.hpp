// Forced alignment and recognition.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sayso/hmm/network.hpp"

namespace sayso {

struct aligned_word {
  std::string word{};
  std::vector<std::size_t> boundaries{};  ///< state j has frames [boundaries[j], boundaries[j + 1])

  [[nodiscard]] std::size_t begin_frame() const { return boundaries.front(); }
  [[nodiscard]] std::size_t end_frame() const { return boundaries.back(); }
};

struct word_alignment {
  std::vector<aligned_word> words{};  ///< frames outside them are silence
  double log_likelihood = impossible;
  std::vector<double> log_emissions{};  ///< of each frame, in its state

  [[nodiscard]] std::string text() const {
    std::string joined;
    for (const auto& each : words) joined.append(joined.empty() ? "" : " ").append(each.word);
    return joined;
  }
};

namespace detail {

template <std::floating_point T>
word_alignment best_alignment(const word_network<T>& network, frames_view<T> series) {
  hmm_workspace<T> scratch;
  const auto emissions = network.log_emissions(series, scratch);
  word_alignment result{.log_likelihood = viterbi(network.graph(), emissions, scratch.search)};
  const auto& path = scratch.search.path;
  if (path.empty())
    throw unusable_input(reason::too_short, series.frames(), " frames are too few for any word");
  for_each_visit(path, [&](std::size_t state, std::size_t begin, std::size_t end) {
    for (std::size_t frame = begin; frame < end; ++frame)
      result.log_emissions.push_back(emissions[frame][network.graph()[state].emission]);
    const auto& unit = network.unit_of(state);
    if (!unit.word) return;
    if (state == unit.first) result.words.push_back({*unit.word, std::vector(1, begin)});
    result.words.back().boundaries.push_back(end);
  });
  return result;
}

}  // namespace detail

/// The best segmentation of the frames into the text's words, and of each word into its states.
template <std::floating_point T>
word_alignment force_align(const word_models<T>& models, std::type_identity_t<frames_view<T>> series,
                           std::string_view text) {
  return detail::best_alignment(
      detail::word_network<T>::sequence(models, spoken_words(text), series.frames()), series);
}

struct recognition_options {
  double word_penalty = 20;  ///< taken from the log-likelihood for each word, against insertions
};

/// The likeliest words, in any number and order. The time for a frame grows as the square of the vocabulary.
template <std::floating_point T>
word_alignment recognise(const word_models<T>& models, std::type_identity_t<frames_view<T>> series,
                         const recognition_options& options = {}) {
  require(std::isfinite(options.word_penalty), "the word penalty must be finite, not ", options.word_penalty);
  // A one-state word said twice could not be told from the word said slowly.
  for (const auto& [word, model] : models.words)
    require(model.states().size() >= 2, "recognition needs at least 2 states for \"", word, '"');
  return detail::best_alignment(detail::word_network<T>::loop(models, options.word_penalty), series);
}

}  // namespace sayso

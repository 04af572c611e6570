// Word models from features and transcripts alone.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/hmm/reestimate.hpp"

namespace sayso {

struct word_model_options {
  std::size_t states = 0;                 ///< of a word; 0 follows its length
  std::size_t components = 0;             ///< of a state; 0 follows the amount of data, up to 16
  double frames_per_state = 4;            ///< when `states` is 0
  double frames_per_component = 100;      ///< at least, when `components` is 0
  bool silence = true;                    ///< allowed before, between and after words
  std::size_t viterbi_iterations = 6;     ///< with one Gaussian a state
  std::size_t iterations_per_split = 2;   ///< Viterbi iterations after each doubling
  std::size_t baum_welch_iterations = 2;  ///< at full size
  double variance_floor = 0.05;           ///< as a share of each feature's variance over all the data
  std::uint64_t seed = 0;
};

/// The size of Li et al.'s speaker-independent models.
inline constexpr word_model_options li_word_models{.states = 6, .components = 16};

namespace detail {

/// Each word's model, sized by how much speech it has if every utterance is shared equally among its words.
struct word_sizes {
  counts_by_key states;
  counts_by_key components;
};

template <std::floating_point T>
[[gnu::cold]] word_sizes sizes_for(std::span<const transcribed<T>> speech,
                                   const word_model_options& options) {
  positions_by_key said_in;
  std::vector<double> frames_a_word(speech.size());
  for (std::size_t i = 0; i < speech.size(); ++i) {
    const auto words = spoken_words(speech[i].text);
    frames_a_word[i] = static_cast<double>(speech[i].frames.frames()) / static_cast<double>(words.size());
    for (const auto& word : words) said_in[word].push_back(i);
  }
  word_sizes sizes;
  for (const auto& [word, takes] : said_in) {
    double frames = 0;
    for (const std::size_t take : takes) frames += frames_a_word[take];
    const double fitting = std::round(frames / static_cast<double>(takes.size()) / options.frames_per_state);
    const std::size_t states =
        options.states > 0 ? options.states : static_cast<std::size_t>(std::clamp(fitting, 2.0, 64.0));
    const double affordable = frames / static_cast<double>(states) / options.frames_per_component;
    sizes.states[word] = states;
    sizes.components[word] =
        options.components > 0 ? options.components
                               : std::bit_floor(static_cast<std::size_t>(std::clamp(affordable, 1.0, 16.0)));
  }
  return sizes;
}

template <std::floating_point T>
[[gnu::cold]] word_models<T> train_sized(std::span<const transcribed<T>> all_speech, const word_sizes& sizes,
                                         const word_model_options& options, const execution& context) {
  std::vector<transcribed<T>> speech;
  std::vector<frames_view<T>> series;
  for (const auto& each : all_speech) {
    std::size_t states = 0;
    for (const auto& word : spoken_words(each.text)) states += sizes.states.at(word);
    if (each.frames.frames() < states) continue;
    speech.push_back({each.frames, each.text});
    series.push_back(each.frames);
  }
  require(!speech.empty(), "the background is too small: none of its ", all_speech.size(),
          " utterances has a frame for each state of its words");

  const word_state<T> flat{training_frames<T>(series).single_gaussian()};

  word_models<T> models;
  std::size_t most_components = 1;
  for (const auto& each : speech)
    for (const auto& word : spoken_words(each.text)) {
      if (models.words.contains(word)) continue;
      models.words[word] = word_model<T>(std::vector(sizes.states.at(word), flat));
      most_components = std::max(most_components, sizes.components.at(word));
    }
  if (options.silence) models.silence = word_model<T>(std::vector(1, flat));

  const std::size_t flat_steps = 1 + options.viterbi_iterations;
  const std::size_t viterbi_steps =
      flat_steps +
      options.iterations_per_split * static_cast<std::size_t>(std::bit_width(most_components - 1));
  const std::size_t steps = viterbi_steps + options.baum_welch_iterations;
  random_source random(options.seed);
  for (std::size_t done = 0; done < steps; ++done) {
    const std::size_t components = done < flat_steps ? 1
                                   : done < viterbi_steps
                                       ? std::size_t{2} << (done - flat_steps) / options.iterations_per_split
                                       : most_components;
    const auto assignment = done == 0              ? state_assignment::uniform
                            : done < viterbi_steps ? state_assignment::viterbi
                                                   : state_assignment::baum_welch;
    models = with_states(models, [&](const word_state<T>& state, const std::string* word) {
      const std::size_t full = word ? sizes.components.at(*word) : most_components;
      return word_state<T>{split(state.mixture, std::min(components, full), random), state.stay};
    });
    // At first no state may be narrower than all the data, or it would cling to a wrong first alignment.
    const double floor = done < options.viterbi_iterations / 2 ? 1 : options.variance_floor;
    models =
        reestimate(models, span_of(speech), assignment, variance_floors(flat.mixture, floor), context).models;
    context.report({"word models", done + 1, steps});
  }
  return models;
}

}  // namespace detail

/// Flat start, Viterbi training while the mixtures grow by splitting, then Baum-Welch. An utterance with
/// fewer frames than its words have states is left out, and so is a word that only such utterances say.
template <std::floating_point T>
word_models<T> train_word_models(std::span<const transcribed<T>> all_speech,
                                 const word_model_options& options = {}, const execution& context = {}) {
  require(options.frames_per_state >= 1 && options.frames_per_component >= 1,
          "a state and a component need at least 1 frame, not ", options.frames_per_state, " and ",
          options.frames_per_component);
  return detail::train_sized(all_speech, detail::sizes_for(all_speech, options), options, context);
}

template <std::floating_point T>
word_models<T> train_word_models(const std::vector<transcribed<T>>& speech,
                                 const word_model_options& options = {}, const execution& context = {}) {
  return train_word_models(detail::span_of(speech), options, context);
}

}  // namespace sayso

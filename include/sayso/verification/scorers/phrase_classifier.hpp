// Which of the background's phrases a recording says, whoever says it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/discriminant/perceptron.hpp"
#include "sayso/verification/scorers/phrase_match.hpp"

namespace sayso {

struct phrase_classifier_options {
  std::size_t most_phrases = 50;  ///< the commonest; 0 trains no classifier
  std::size_t least_takes = 20;   ///< of a phrase, altered copies included
  std::size_t most_examples = 200'000;
  perceptron_options network{};
};

/// A perceptron names each frame's phrase, and the sixth of the phrase that it lies in.
class phrase_classifier {
 public:
  struct stored {
    std::vector<std::string> phrases;
    perceptron::stored network;

    static void fields(auto& self, auto&& visit) {
      visit("phrases", self.phrases);
      visit("network", self.network);
    }
  };

  explicit phrase_classifier(stored values)
      : phrases_(std::move(values.phrases)), network_(std::in_place, std::move(values.network)) {
    require(phrases_->size() >= 2 && network_->classes() == phrases_->size() * parts, "a classifier of ",
            phrases_->size(), " phrases cannot have ", network_->classes(), " classes");
  }

  /// Take i, if it is usable, says `texts[i]`. Nothing unless two phrases have enough takes.
  [[gnu::cold]] static std::optional<phrase_classifier> train(
      std::span<const std::optional<phrase_frames>> takes, std::span<const std::string> texts,
      const phrase_classifier_options& options = {}) {
    constexpr std::size_t draws_a_take = 100;
    auto phrases = commonest(texts, options);
    if (phrases.size() < 2) return std::nullopt;

    // Frames are drawn evenly over a take's weight, so its parts get equal shares and loud frames more.
    std::vector<labelled_input> examples;
    for (std::size_t i = 0; i < takes.size(); ++i) {
      const auto phrase =
          static_cast<std::size_t>(std::find(phrases.begin(), phrases.end(), texts[i]) - phrases.begin());
      if (!takes[i] || phrase == phrases.size()) continue;
      const auto& weights = takes[i]->weights;
      const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
      std::size_t frame = 0;
      double reached = weights.front();
      for (std::size_t draw = 0; draw < draws_a_take; ++draw) {
        while (reached < total * (static_cast<double>(draw) + 0.5) / draws_a_take)
          reached += weights.at(++frame);
        examples.push_back(
            {row_of(takes[i]->frames.unit_vectors(), frame), phrase * parts + draw * parts / draws_a_take});
      }
    }
    random_source(options.network.seed).shuffle(examples);
    const auto network =
        perceptron::train({examples.data(), std::min(examples.size(), options.most_examples)},
                          phrases.size() * parts, options.network);
    return phrase_classifier({std::move(phrases), network.parameters()});
  }

  /// The frames' mean posterior of `text`, less that of the likeliest other phrase: from -1 to 1. Nothing if
  /// `text` is not one of the phrases.
  [[nodiscard]] std::optional<double> margin(const phrase_frames& spoken, const std::string& text) const {
    const auto found = std::find(phrases_->begin(), phrases_->end(), text);
    if (found == phrases_->end()) return std::nullopt;
    const auto posteriors = network_->posteriors(spoken.frames.unit_vectors());
    std::vector<double> sums(phrases_->size());
    for (std::size_t t = 0; t < posteriors.shape(0); ++t)
      for (std::size_t k = 0; k < posteriors.shape(1); ++k)
        sums[k / parts] += spoken.weights.at(t) * row_of(posteriors, t)[k];
    const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
    const double own = std::exchange(sums.begin()[found - phrases_->begin()], 0);
    return (own - *std::max_element(sums.begin(), sums.end())) / total;
  }

  [[nodiscard]] stored parameters() const { return {*phrases_, network_->parameters()}; }

 private:
  static constexpr std::size_t parts = 6;

  [[gnu::cold]] static std::vector<std::string> commonest(std::span<const std::string> texts,
                                                          const phrase_classifier_options& options) {
    detail::counts_by_key counts;
    for (const auto& text : texts) ++counts[text];
    std::vector<std::string> phrases;
    while (!counts.empty() && phrases.size() < options.most_phrases) {
      const auto next = std::max_element(counts.begin(), counts.end(),
                                         [](const auto& a, const auto& b) { return a.second < b.second; });
      if (next->second < options.least_takes) break;
      phrases.push_back(next->first);
      counts.erase(next);
    }
    return phrases;
  }

  frozen<std::vector<std::string>> phrases_;
  frozen<perceptron> network_;
};

}  // namespace sayso

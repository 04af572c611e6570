// Word models joined into one graph: in a transcript's order, or in a loop.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "sayso/hmm/word_models.hpp"

namespace sayso::detail {

/// Every word has an arc to every other, so a frame's time grows as the square of this.
inline constexpr std::size_t max_loop_words = 500;

/// Refers to the models, which must outlive it.
template <std::floating_point T>
class word_network {
 public:
  /// A run of graph states that is one word or one silence.
  struct unit {
    const std::string* word = nullptr;  ///< null for silence
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    double log_leave = 0;
  };

  /// The words in order, each gap with an even chance of silence. Refuses frames that cannot hold them.
  static word_network sequence(const word_models<T>& models, const std::vector<std::string>& words,
                               std::size_t frames) {
    std::size_t least_frames = 0;
    for (const auto& word : words) least_frames += models.at(word).states().size();
    if (frames < least_frames)
      throw unusable_input(reason::too_short, frames, " frames cannot pass through the ", least_frames,
                           " states of these words");
    require_trellis_size(frames, least_frames);

    word_network network;
    std::vector<way> ways(1, {start});
    for (const auto& word : words) {
      network.allow_silence(models, ways);
      const unit next = network.add(models.at(word), &models.words.find(word)->first);
      network.enter(next, ways);
      ways.clear();
      ways.push_back(way_out_of(next));
    }
    network.allow_silence(models, ways);
    network.finish(ways);
    return network;
  }

  /// Any words in any order, each at a cost of `log_penalty`.
  static word_network loop(const word_models<T>& models, double log_penalty) {
    require(models.words.size() <= max_loop_words, "a word loop takes at most ", max_loop_words,
            " words, not ", models.words.size());
    word_network network;
    std::vector<way> ways(1, {start});
    for (const auto& [word, model] : models.words) ways.push_back(way_out_of(network.add(model, &word)));

    network.allow_silence(models, ways);
    network.finish(ways);
    for (way& each : ways) each.log_probability -= log_penalty;
    for (const unit& each : network.units_)
      if (each.word) network.enter(each, ways);
    return network;
  }

  [[nodiscard]] const state_graph& graph() const { return graph_; }
  [[nodiscard]] const unit& unit_of(std::size_t state) const { return units_[unit_of_state_[state]]; }
  [[nodiscard]] const word_state<T>& model_of(std::size_t state) const {
    return *emitters_[graph_[state].emission];
  }

  frames_view<T> log_emissions(frames_view<T> series, hmm_workspace<T>& scratch) const {
    scratch.states.clear();
    for (const word_state<T>* state : emitters_) scratch.add_state(*state);
    return scratch.log_emissions(series);
  }

 private:
  /// A way into whatever comes next: from a state, or from `start`.
  using way = state_arc;
  static constexpr std::uint32_t start = std::numeric_limits<std::uint32_t>::max();

  static way way_out_of(const unit& source) { return {source.last, source.log_leave}; }

  unit add(const word_model<T>& model, const std::string* word) {
    require(!model.states().empty(), "a word model is empty");
    const auto first = static_cast<std::uint32_t>(graph_.size());
    // A model that comes again shares its emissions.
    const auto column = static_cast<std::size_t>(
        std::find(emitters_.begin(), emitters_.end(), model.states().data()) - emitters_.begin());
    if (column == emitters_.size())
      for (const auto& state : model.states()) emitters_.push_back(&state);
    for (const graph_state& state : model.graph()) {
      graph_.push_back({.emission = column + state.emission, .incoming = state.incoming});
      for (state_arc& arc : graph_.back().incoming) arc.from += first;
      unit_of_state_.push_back(units_.size());
    }
    units_.push_back(
        {word, first, static_cast<std::uint32_t>(graph_.size() - 1), model.graph().back().log_end});
    return units_.back();
  }

  void enter(const unit& target, const std::vector<way>& ways) {
    for (const way& each : ways) {
      if (each.from != start)
        graph_[target.first].incoming.push_back({each.from, each.log_probability});
      else
        graph_[target.first].log_start = each.log_probability;
    }
  }

  void allow_silence(const word_models<T>& models, std::vector<way>& ways) {
    if (!models.silence) return;
    for (way& each : ways) each.log_probability -= std::numbers::ln2;
    const unit silence = add(*models.silence, nullptr);
    enter(silence, ways);
    ways.push_back(way_out_of(silence));
  }

  void finish(const std::vector<way>& ways) {
    for (const way& each : ways)
      if (each.from != start) graph_[each.from].log_end = each.log_probability;
  }

  state_graph graph_;
  std::vector<const word_state<T>*> emitters_;
  std::vector<unit> units_;
  std::vector<std::size_t> unit_of_state_;
};

}  // namespace sayso::detail

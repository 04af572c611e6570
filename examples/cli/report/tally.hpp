// One system's scored trials, kept in 8 bytes each, so that very long lists fit in memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sayso/evaluation/sorted_scores.hpp"

namespace cli::report {

inline constexpr std::string_view target_label = "target";

struct scored_trial {
  std::string_view model;
  std::string_view path;
  std::string_view label;
  std::string_view claimed;
  double score = sayso::unscorable_score;
  std::optional<bool> accepted{};  ///< empty if the score list has no decisions
};

struct named_trial {
  std::string model;
  std::string path;
  double score = 0;
  std::optional<bool> accepted;
};

struct speaker_tally {
  std::vector<double> scores;
  std::size_t accepted = 0;
};

struct label_tally {
  std::vector<speaker_tally> speakers;  ///< by the claimed speaker's number
  std::vector<named_trial> worst;       ///< the lowest targets, or the highest of another label
};

struct tally {
  static constexpr std::size_t most_labels = 32;
  static constexpr std::size_t most_speakers = 100'000;  ///< the rest share one more number
  static constexpr std::size_t worst_kept = 10;

  std::map<std::string, label_tally, std::less<>> labels;
  std::unordered_map<std::string, std::size_t> speaker_numbers;
  bool has_decisions = true;
  double lowest_accepted = std::numeric_limits<double>::infinity();
  double highest_rejected = sayso::unscorable_score;

  void add(const scored_trial& trial) {
    auto label = labels.find(trial.label);
    if (label == labels.end()) {
      sayso::require(labels.size() < most_labels, "the trials have more than ", most_labels,
                     " different labels");
      label = labels.emplace(trial.label, label_tally{}).first;
    }
    auto& [speakers, worst] = label->second;
    const std::size_t speaker = number_of(trial.claimed);
    if (speaker >= speakers.size()) speakers.resize(speaker + 1);
    speakers[speaker].scores.push_back(trial.score);
    has_decisions = has_decisions && trial.accepted.has_value();
    if (trial.accepted.value_or(false)) {
      ++speakers[speaker].accepted;
      lowest_accepted = std::min(lowest_accepted, trial.score);
    } else {
      highest_rejected = std::max(highest_rejected, trial.score);
    }
    keep_if_worst(worst, trial);
  }

  [[nodiscard]] bool knows_every_speaker() const { return speaker_numbers.size() < most_speakers; }

 private:
  std::size_t number_of(std::string_view speaker) {
    if (!knows_every_speaker()) return most_speakers;
    return speaker_numbers.try_emplace(std::string(speaker), speaker_numbers.size()).first->second;
  }

  static void keep_if_worst(std::vector<named_trial>& worst, const scored_trial& trial) {
    const auto is_worse_than = [&](const named_trial& kept) {
      return trial.label == target_label ? trial.score < kept.score : trial.score > kept.score;
    };
    if (worst.size() == worst_kept) {
      if (!is_worse_than(worst.back())) return;
      worst.pop_back();
    }
    worst.insert(std::ranges::find_if(worst, is_worse_than),
                 {std::string(trial.model), std::string(trial.path), trial.score, trial.accepted});
  }
};

}  // namespace cli::report

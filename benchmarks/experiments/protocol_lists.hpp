// A protocol folder in memory, and a scorer's scores on it.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "sayso/evaluation.hpp"
#include "sayso/io/list.hpp"
#include "sayso/signal/utterance_detector.hpp"
#include "sayso/verification/scorer.hpp"

namespace experiments {

inline std::filesystem::path corpora_folder() {
  const char* const folder = std::getenv("SAYSO_CORPORA");
  sayso::require(folder != nullptr, "set SAYSO_CORPORA to the folder of the corpora");
  return folder;
}

struct protocol_lists {
  struct trial {
    std::string model;
    std::size_t attempt = 0;
    std::string label;
    std::string claimed;
  };

  std::vector<sayso::utterance> background;
  std::map<std::string, std::vector<sayso::utterance>> takes;
  std::vector<sayso::utterance> attempts;
  std::vector<trial> trials;

  /// Recordings are trimmed as a verifier trims them.
  explicit protocol_lists(const std::string& name) {
    const auto folder = corpora_folder() / "protocols" / name;
    for (const auto& entry : sayso::io::read_list(folder / "background.tsv"))
      background.push_back(load(entry));
    for (const auto& entry : sayso::io::read_list(folder / "enrol.tsv"))
      takes[entry.model].push_back(load(entry));
    std::map<std::tuple<std::string, double, std::string>, std::size_t> numbers;
    sayso::io::table_reader labels(folder / "trials.tsv", {.required = {"label", "claimed"}});
    for (const auto& entry : sayso::io::read_list(folder / "trials.tsv")) {
      const auto [found, is_new] =
          numbers.try_emplace({entry.path, entry.start_seconds, entry.text}, attempts.size());
      if (is_new) attempts.push_back(load(entry));
      labels.next();
      trials.push_back({entry.model, found->second, std::string(labels.text(labels.column("label"))),
                        std::string(labels.text(labels.column("claimed")))});
    }
  }

  /// Each claimed speaker's targets and trials labelled `against`, from one score for each trial.
  [[nodiscard]] std::vector<sayso::trial_scores> by_speaker(const std::vector<double>& scores,
                                                            std::string_view against = "impostor") const {
    std::map<std::string, std::pair<std::vector<double>, std::vector<double>>> sorted;
    for (std::size_t i = 0; i < trials.size(); ++i) {
      if (trials[i].label == "target") sorted[trials[i].claimed].first.push_back(scores[i]);
      if (trials[i].label == against) sorted[trials[i].claimed].second.push_back(scores[i]);
    }
    std::vector<sayso::trial_scores> speakers;
    speakers.reserve(sorted.size());
    for (const auto& [speaker, both] : sorted) speakers.push_back({both.first, both.second});
    return speakers;
  }

  template <sayso::scorer S>
  [[nodiscard]] auto enrol(const S& world) const {
    std::map<std::string, typename S::speaker_model> speakers;
    for (const auto& [model, spoken] : takes) {
      std::vector<typename S::prepared> ready;
      for (const auto& take : spoken)
        if (auto each = sayso::if_usable([&] { return world.prepare(take); }))
          ready.push_back(std::move(*each));
      if (!ready.empty()) speakers.emplace(model, world.enrol(ready));
    }
    return speakers;
  }

  /// The speaker score of each trial.
  template <sayso::scorer S>
  [[nodiscard]] std::vector<double> score(
      const S& world, const std::map<std::string, typename S::speaker_model>& speakers) const {
    const auto ready = sayso::execution{}.map("", attempts.size(), [&](std::size_t i) {
      return sayso::if_usable([&] { return world.prepare(attempts[i]); });
    });
    std::vector<double> scores;
    sayso::workspace scratch;
    for (const trial& each : trials) {
      const auto one = [&] {
        return sayso::score_with(world, speakers.at(each.model), *ready[each.attempt], scratch).speaker;
      };
      const bool ready_to_score = ready[each.attempt] && speakers.contains(each.model);
      scores.push_back(ready_to_score ? sayso::if_usable(one).value_or(sayso::unscorable_score)
                                      : sayso::unscorable_score);
    }
    return scores;
  }

 private:
  static sayso::utterance load(const sayso::io::list_entry& entry) {
    sayso::utterance spoken = sayso::io::load_utterance(entry);
    if (const auto trimmed = sayso::if_usable([&] { return sayso::trim_to_speech(*spoken.speech.sound()); }))
      spoken.speech = *trimmed;
    return spoken;
  }
};

}  // namespace experiments

// The trials of section 4 of Pandit, Kittler and Matas, on our corpora.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "protocol_lists.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/selection/trials.hpp"

namespace experiments {

/// A model for each of the client's texts, with two sets of attempts that share no recording or impostor.
struct client {
  std::vector<sayso::model_trials> selection;
  std::vector<sayso::model_trials> verification;
};

struct selection_data {
  std::string name;
  std::vector<sayso::utterance> speech;
  std::vector<client> clients{};
};

/// With 6 shots or more, shots 1-4 enrol, shot 5 selects and shot 6 verifies. With 3 to 5, the last verifies
/// and the others enrol. Alternate speakers are the impostors of selection, with their shot 5, and of
/// verification, with their shot 6; those with fewer shots give their last.
inline selection_data load_selection_data(const std::string& name, const std::string& list,
                                          const sayso::execution& context) {
  const auto recordings =
      sayso::io::load_utterances(sayso::io::read_list(corpora_folder() / list), 8000, context);
  selection_data data{name, sayso::extract_features(sayso::pandit_front_end(), recordings, context)};
  std::map<std::string, std::map<std::string, std::vector<std::size_t>>> shots_by_speaker_and_text;
  for (std::size_t index = 0; index < data.speech.size(); ++index)
    shots_by_speaker_and_text[data.speech[index].speaker][data.speech[index].text].push_back(index);
  const auto shot = [](const std::vector<std::size_t>& shots, std::size_t number) {
    return shots[std::min(number, shots.size()) - 1];
  };

  for (const auto& [speaker, texts] : shots_by_speaker_and_text) {
    client each;
    for (const auto& [text, shots] : texts) {
      if (shots.size() < 3) continue;
      std::vector<std::size_t> takes = shots;
      takes.resize(std::min<std::size_t>(shots.size() - 1, 4));
      auto& selection = each.selection.emplace_back(sayso::model_trials{takes});
      auto& verification = each.verification.emplace_back(sayso::model_trials{takes, {shot(shots, 6)}});
      if (shots.size() >= 6) selection.targets = {shot(shots, 5)};
      bool selects = false;
      for (const auto& [other, others_texts] : shots_by_speaker_and_text) {
        selects = !selects;
        if (other != speaker && others_texts.contains(text))
          (selects ? selection : verification)
              .impostors.push_back(shot(others_texts.at(text), selects ? 5 : 6));
      }
    }
    if (!each.selection.empty()) data.clients.push_back(std::move(each));
  }
  return data;
}

}  // namespace experiments

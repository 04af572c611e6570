// The trials that subsets are judged on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/features/extractor.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

inline frames_view<float> features_in(const utterance& spoken) {
  require(spoken.speech.features() != nullptr,
          "feature selection takes features, not audio: see `extract_features`");
  return *spoken.speech.features();
}

/// A model's takes, and the attempts at it, as indices of utterances.
struct model_trials {
  std::vector<std::size_t> takes;
  std::vector<std::size_t> targets{};
  std::vector<std::size_t> impostors{};
};

/// For each take, a model of the other takes, with that take as its target and the same impostors.
inline std::vector<model_trials> leave_one_out(const model_trials& whole) {
  std::vector<model_trials> models;
  for (std::ptrdiff_t left_out = 0; left_out < std::ssize(whole.takes); ++left_out) {
    model_trials& model = models.emplace_back(whole);
    model.targets = {whole.takes.begin()[left_out]};
    model.takes.erase(model.takes.begin() + left_out);
  }
  return models;
}

struct selection_trials {
  std::vector<utterance> utterances;  ///< features, not audio, and all of one dimension
  std::vector<model_trials> models;

  [[nodiscard]] std::size_t count(std::vector<std::size_t> model_trials::*kind) const {
    std::size_t sum = 0;
    for (const model_trials& model : models) sum += (model.*kind).size();
    return sum;
  }

  /// The features a frame. Throws if the utterances or indices are not as described.
  [[nodiscard]] std::size_t features() const {
    require(!utterances.empty(), "feature selection needs utterances, and there are none");
    const std::size_t width = features_in(utterances.front()).features();
    for (const utterance& spoken : utterances) {
      const frames_view<float> series = features_in(spoken);
      require_usable(series);
      if (series.features() != width)
        throw unusable_input(reason::wrong_dimension, "some utterances have ", width,
                             " features a frame, and some ", series.features());
    }
    for (const model_trials& model : models) {
      require(!model.takes.empty(), "a model needs at least one take");
      for (const auto* indices : {&model.takes, &model.targets, &model.impostors})
        for (const std::size_t index : *indices)
          require(index < utterances.size(), "a trial names utterance ", index, ", but there are only ",
                  utterances.size());
    }
    return width;
  }
};

/// The utterances with features in place of audio. Those that cannot be used, such as silence, are left out.
template <feature_extractor FrontEnd>
std::vector<utterance> extract_features(const FrontEnd& front_end, std::span<const utterance> speech,
                                        const execution& context = {}) {
  std::vector<utterance> result;
  for (auto& usable : context.map("features", speech.size(), [&](std::size_t index) {
         const utterance& spoken = speech[index];
         return if_usable([&] {
           return utterance{recording(recording::content(features_of(front_end, spoken.speech))), spoken.text,
                            spoken.speaker, spoken.session};
         });
       }))
    if (usable) result.push_back(std::move(*usable));
  return result;
}

}  // namespace sayso

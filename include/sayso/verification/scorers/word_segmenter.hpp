// A front end and speaker-independent word models: what the scorers of prompted words have in common.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/hmm/alignment.hpp"
#include "sayso/hmm/train.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

/// How well an utterance fits its text, in log-likelihood per frame: near 0 if well, and far below if not.
struct text_fit {
  std::vector<double> words{};
  double worst_pause = 0;  ///< an extra word shows here
};

template <feature_extractor FrontEnd = mel_front_end>
class word_segmenter {
 public:
  struct segmented {
    matrix<float> features;
    std::vector<std::size_t> centres;  ///< the sample at the middle of each frame; none unless it was audio
    word_alignment alignment;

    [[nodiscard]] frames_view<float> frames_of(const aligned_word& word) const {
      return frames_view(features).slice(word.begin_frame(), word.end_frame());
    }
  };

  /// The front end takes the background's sample rate. Unusable recordings are skipped.
  [[gnu::cold]] static word_segmenter train(std::span<const utterance> background, FrontEnd front,
                                            const word_model_options& options,
                                            const execution& context = {}) {
    if (!background.empty() && background.front().speech.sound())
      front = front.at_rate(background.front().speech.sound()->sample_rate_hz);
    const auto features = context.map("features", background.size(), [&](std::size_t i) {
      return if_usable([&] { return features_of(front, background[i].speech); });
    });
    std::vector<transcribed<>> speech;
    for (std::size_t i = 0; i < background.size(); ++i)
      if (features[i]) speech.push_back({*features[i], background[i].text});
    word_segmenter result;
    result.models_ = frozen(train_word_models(detail::span_of(speech), options, context));
    result.front_ = std::move(front);
    return result;
  }

  [[nodiscard]] segmented segment(const utterance& spoken) const {
    const audio* sound = spoken.speech.sound();
    auto [features, centres] =
        sound ? front_.locate(*sound) : located_features{features_of(front_, spoken.speech), {}};
    auto alignment = force_align(*models_, features, spoken.text);
    return {std::move(features), std::move(centres), std::move(alignment)};
  }

  /// Compares the forced alignment with two freer accounts of the same frames: the recogniser's, and each
  /// frame's best state, which still objects when the vocabulary has no rival word.
  [[nodiscard]] text_fit fit_of(const segmented& speech) const {
    constexpr double best_state_share = 0.2;
    constexpr double word_penalty = 10;
    constexpr std::size_t least_pause_frames = 30;  // a click in a short pause is not an extra word
    const auto loop = detail::word_network<float>::loop(*models_, word_penalty);
    hmm_workspace<> scratch;
    const auto emissions = loop.log_emissions(speech.features, scratch);
    viterbi(loop.graph(), emissions, scratch.search);
    const auto mean_loss = [&](std::size_t begin, std::size_t end, std::size_t least_frames) {
      double sum = 0;
      for (std::size_t frame = begin; frame < end; ++frame) {
        const double recognised = emissions[frame][loop.graph()[scratch.search.path.at(frame)].emission];
        sum += speech.alignment.log_emissions[frame] -
               std::lerp(recognised, double{std::ranges::max(emissions[frame])}, best_state_share);
      }
      return sum / static_cast<double>(std::max(end - begin, least_frames));
    };
    text_fit fit;
    std::size_t pause = 0;
    for (const aligned_word& word : speech.alignment.words) {
      fit.worst_pause = std::min(fit.worst_pause, mean_loss(pause, word.begin_frame(), least_pause_frames));
      fit.words.push_back(mean_loss(word.begin_frame(), word.end_frame(), 1));
      pause = word.end_frame();
    }
    fit.worst_pause = std::min(fit.worst_pause, mean_loss(pause, emissions.frames(), least_pause_frames));
    return fit;
  }

  [[nodiscard]] const FrontEnd& front() const { return front_; }
  [[nodiscard]] const word_models<>& models() const { return *models_; }

  static void fields(auto& self, auto&& visit) {
    visit("front_end", self.front_);
    visit("models", self.models_);
  }

 private:
  FrontEnd front_;
  frozen<word_models<>> models_;
};

namespace detail {

/// A speaker's model of one word or phrase.
template <class Model>
const Model& enrolled(const std::map<std::string, Model>& speaker, const std::string& text) {
  const auto found = speaker.find(text);
  if (found == speaker.end()) throw unusable_input(reason::not_enrolled, '"', text, "\" was never enrolled");
  return found->second;
}

}  // namespace detail
}  // namespace sayso

#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/hmm/adapt.hpp"
#include "sayso/verification/scorers/word_segmenter.hpp"

namespace sayso {

/// The Type 1 classifier of Li et al.: a speaker-dependent HMM of each word. The speaker-independent models
/// find the words, and the score is the mean log-likelihood of their frames under the speaker's models.
/// The phrase score is how well the speaker's model of the worst word fits, against any other words.
template <feature_extractor FrontEnd = mel_front_end>
class hmm_scorer {
 public:
  static constexpr std::string_view name = "hmm";
  static constexpr bool reads_prompts = true;

  struct options {
    FrontEnd front_end{};
    word_model_options models{};
    map_options adaptation{.relevance = 4};
    bool relative_to_world = true;  ///< subtracts the speaker-independent log-likelihood; the paper does not
  };

  struct spoken_word {
    std::string word;
    matrix<float> frames;
    double world_log_likelihood = 0;
    double fit = 0;  ///< as in `text_fit`

    static void fields(auto& self, auto&& visit) {
      visit("word", self.word);
      visit("frames", self.frames);
      visit("world_log_likelihood", self.world_log_likelihood);
      visit("fit", self.fit);
    }
  };

  struct prepared {
    std::vector<spoken_word> words;
    double worst_pause = 0;

    static void fields(auto& self, auto&& visit) {
      visit("words", self.words);
      visit("worst_pause", self.worst_pause);
    }
  };

  using speaker_model = std::map<std::string, word_model<>>;

  static hmm_scorer train(std::span<const utterance> background, const options& settings = {},
                          const execution& context = {}) {
    hmm_scorer world;
    world.segmenter_ =
        word_segmenter<FrontEnd>::train(background, settings.front_end, settings.models, context);
    world.adaptation_ = settings.adaptation;
    world.relative_to_world_ = settings.relative_to_world;
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    const auto speech = segmenter_.segment(spoken);
    const text_fit fit = segmenter_.fit_of(speech);
    prepared result{{}, fit.worst_pause};
    hmm_workspace<> scratch;
    for (const aligned_word& each : speech.alignment.words) {
      const auto frames = speech.frames_of(each);
      const double log_likelihood = segmenter_.models().at(each.word).log_likelihood(frames, scratch);
      result.words.push_back({each.word, to_matrix(frames), log_likelihood, fit.words[result.words.size()]});
    }
    return result;
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    require(!takes.empty(), "enrolment needs at least one take");
    std::map<std::string, std::vector<frames_view<>>> takes_of_word;
    for (const auto& take : takes)
      for (const auto& each : take.words) takes_of_word[each.word].emplace_back(each.frames);
    speaker_model speaker;
    for (const auto& [word, series] : takes_of_word)
      speaker.emplace(word, map_adapt(segmenter_.models().at(word), series, adaptation_));
    return speaker;
  }

  [[nodiscard]] evidence score(const speaker_model& speaker, const prepared& attempt,
                               workspace& scratch) const {
    double sum = 0;
    double frames = 0;
    double worst_word = std::numeric_limits<double>::infinity();
    for (const auto& each : attempt.words) {
      const double own =
          detail::enrolled(speaker, each.word).log_likelihood(each.frames, scratch.get<hmm_workspace<>>());
      const double gain = own - each.world_log_likelihood;
      const auto length = static_cast<double>(each.frames.shape(0));
      sum += relative_to_world_ ? gain : own;
      frames += length;
      worst_word = std::min(worst_word, each.fit + gain / length);
    }
    return {sum / frames, worst_word + attempt.worst_pause};
  }

  [[nodiscard]] const word_segmenter<FrontEnd>& segmenter() const { return segmenter_; }

  static void fields(auto& self, auto&& visit) {
    visit("segmenter", self.segmenter_);
    visit("adaptation", self.adaptation_);
    visit("relative_to_world", self.relative_to_world_);
  }

 private:
  word_segmenter<FrontEnd> segmenter_;
  map_options adaptation_;
  bool relative_to_world_ = true;
};

}  // namespace sayso

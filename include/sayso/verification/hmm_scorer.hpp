#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/hmm/adapt.hpp"
#include "sayso/verification/word_segmenter.hpp"

namespace sayso {

/// The Type 1 classifier of Li et al.: a speaker-dependent HMM of each word. The speaker-independent models
/// find the words, and the score is the mean log-likelihood of their frames under the speaker's models.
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
    double reference = 0;  ///< the log-likelihood that a speaker's is measured from

    static void fields(auto& self, auto&& visit) {
      visit("word", self.word);
      visit("frames", self.frames);
      visit("reference", self.reference);
    }
  };

  struct prepared {
    std::vector<spoken_word> words;
    double phrase_score = 0;

    static void fields(auto& self, auto&& visit) {
      visit("words", self.words);
      visit("phrase_score", self.phrase_score);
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
    prepared result{{}, segmenter_.phrase_score(speech)};
    hmm_workspace<> scratch;
    for (const aligned_word& each : speech.alignment.words) {
      const auto frames = speech.frames_of(each);
      const double reference =
          relative_to_world_ ? segmenter_.models().at(each.word).log_likelihood(frames, scratch) : 0;
      result.words.push_back({each.word, to_matrix(frames), reference});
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
    std::size_t frames = 0;
    for (const auto& each : attempt.words) {
      sum +=
          detail::enrolled(speaker, each.word).log_likelihood(each.frames, scratch.get<hmm_workspace<>>()) -
          each.reference;
      frames += each.frames.shape(0);
    }
    return {sum / static_cast<double>(frames), attempt.phrase_score};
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

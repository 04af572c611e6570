#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/verification/scorers/word_segmenter.hpp"

namespace sayso {
namespace detail {

/// The utterances whose words are each said by enough speakers to model, or none unless they show words in
/// varying order: two words that follow each other both ways round.
[[gnu::cold]] inline std::vector<utterance> prompted_strings(std::span<const utterance> background) {
  constexpr std::size_t least_speakers = 3;
  counts_by_key times_said;  // by word and speaker
  counts_by_key speakers;    // of each word
  for (const auto& spoken : background)
    for (const auto& word : words_of(spoken.text))
      if (times_said[joint_key(word, spoken.speaker)]++ == 0) ++speakers[word];

  std::vector<utterance> strings;
  positions_by_key with_neighbours;  // in `strings`
  bool varies = false;
  for (const auto& spoken : background) {
    const auto words = words_of(spoken.text);
    bool common = !words.empty();
    for (const auto& word : words) common = common && speakers[word] >= least_speakers;
    if (!common) continue;
    strings.push_back(spoken);
    for (std::size_t i = 1; i < words.size(); ++i) {
      with_neighbours[joint_key(words[i - 1], words[i])].push_back(strings.size() - 1);
      const positions& reversed = with_neighbours[joint_key(words[i], words[i - 1])];
      varies = varies || (words[i] != words[i - 1] && !reversed.empty() &&
                          strings[reversed.front()].text != spoken.text);
    }
  }
  if (!varies) strings.clear();
  return strings;
}

}  // namespace detail

/// Lets a scorer of fixed phrases serve prompted words in any order. Word HMMs cut each utterance between its
/// words, and `S` meets each piece as an utterance of that word. The speaker score is the mean over the
/// words, and the phrase score is the worst word's.
///
/// An utterance stays whole if it has a word that the HMMs lack. If the background never varies the order of
/// its words, no HMM is trained, and every score is that of `S` alone.
template <scorer S, feature_extractor FrontEnd = mel_front_end>
class word_by_word {
 public:
  static constexpr std::string_view name = "word-by-word";
  static constexpr bool reads_prompts = true;

  struct options {
    typename S::options scorer{};
    FrontEnd front_end{};  ///< for finding the words only
    word_model_options models{.frames_per_component = 300, .baum_welch_iterations = 0};
  };

  /// Each piece and its text.
  using prepared = std::vector<std::pair<std::string, typename S::prepared>>;
  using speaker_model = std::map<std::string, typename S::speaker_model>;

  [[gnu::cold]] static word_by_word train(std::span<const utterance> background, const options& settings = {},
                                          const execution& context = {}) {
    word_by_word world;
    if (const auto strings = detail::prompted_strings(background); !strings.empty())
      world.segmenter_ =
          word_segmenter<FrontEnd>::train(strings, settings.front_end, settings.models, context);
    std::vector<std::vector<utterance>> cuts(background.size());
    context.for_each("finding words", cuts.size(),
                     [&](std::size_t i) { succeeds([&] { cuts[i] = world.cut(background[i]); }); });
    std::vector<utterance> pieces;
    for (const auto& each : cuts)
      for (const utterance& piece : each) pieces.push_back(piece);
    world.scorer_ = detail::train_part<S>(pieces, settings.scorer, context);
    return world;
  }

  /// The utterances that `S` meets. Cuts fall in the middle of pauses, and nothing is left out.
  [[nodiscard]] std::vector<utterance> cut(const utterance& spoken) const {
    const auto words = spoken_words(spoken.text);
    bool cuts = segmenter_ && words.size() > 1;
    for (const auto& word : words) cuts = cuts && segmenter_->models().words.contains(word);
    if (!cuts) return std::vector(1, spoken);

    const auto speech = segmenter_->segment(spoken);
    const auto& aligned = speech.alignment.words;
    const audio* sound = spoken.speech.sound();
    const auto edge_before = [&](std::size_t word) -> std::size_t {
      if (word == 0) return 0;
      if (word == words.size()) return sound ? sound->samples.size() : speech.features.shape(0);
      const std::size_t frame = std::midpoint(aligned[word - 1].end_frame(), aligned[word].begin_frame());
      return sound ? std::midpoint(speech.centres[frame - 1], speech.centres[frame]) : frame;
    };
    std::vector<utterance> pieces;
    for (std::size_t word = 0; word < words.size(); ++word) {
      const std::size_t begin = edge_before(word);
      const std::size_t end = edge_before(word + 1);
      const utterance piece{
          sound ? recording(audio{{sound->samples.data() + begin, sound->samples.data() + end},
                                  sound->sample_rate_hz})
                : recording(to_matrix(frames_view(speech.features).slice(begin, end))),
          words[word], spoken.speaker, spoken.session};
      pieces.push_back(piece);
    }
    return pieces;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    prepared pieces;
    for (const utterance& piece : cut(spoken)) pieces.emplace_back(piece.text, scorer_.prepare(piece));
    return pieces;
  }

  /// `extras` go to the inner scorer's `enrol`.
  template <class... Extras>
  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes, const Extras&... extras) const {
    require(!takes.empty(), "enrolment needs at least one take");
    speaker_model speaker;
    for (const auto& take : takes)
      for (const auto& first : take) {
        if (speaker.contains(first.first)) continue;
        std::vector<typename S::prepared> pieces;
        for (const auto& each : takes)
          for (const auto& [text, piece] : each)
            if (text == first.first) pieces.push_back(piece);
        speaker.emplace(first.first, scorer_.enrol(detail::span_of(pieces), extras...));
      }
    return speaker;
  }

  [[nodiscard]] evidence score(const speaker_model& speaker, const prepared& attempt,
                               workspace& scratch) const {
    require(!attempt.empty(), "the attempt was not prepared");
    evidence result;
    for (const auto& [text, piece] : attempt) {
      const evidence word = score_with(scorer_, detail::enrolled(speaker, text), piece, scratch);
      if (!segmenter_) return word;
      require_finite(word);  // a minimum would hide NaN
      const double phrase = word.phrase.value_or(word.speaker);
      result.speaker += word.speaker / static_cast<double>(attempt.size());
      result.phrase = std::min(result.phrase.value_or(phrase), phrase);
      result.familiar = result.familiar && word.familiar;
      result.cut_off = word.cut_off;  // only the last piece ends where the recording does
    }
    return result;
  }

  [[nodiscard]] const S& inner() const { return scorer_; }
  [[nodiscard]] const std::optional<word_segmenter<FrontEnd>>& segmenter() const { return segmenter_; }

  static void fields(auto& self, auto&& visit) {
    visit("segmenter", self.segmenter_);
    visit("scorer", self.scorer_);
  }

 private:
  std::optional<word_segmenter<FrontEnd>> segmenter_;
  S scorer_;
};

}  // namespace sayso

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/features/phrase_front_end.hpp"
#include "sayso/verification/scorers/phrase_classifier.hpp"
#include "sayso/verification/scorers/whitened_front_end.hpp"

namespace sayso {

/// The terms of the phrase score. A step is 20 ms of either recording.
struct phrase_weights {
  /// `phrase_match::worst_segment` is averaged over two lengths: one that a missing word fills, one for a
  /// wrong word.
  std::size_t short_segment = 16;
  std::size_t long_segment = 40;
  std::size_t contrast_segment = 24;
  double excuse = 0.5;
  double agreement = 0.3;  ///< times the take's agreement: a low one is easier to come near
  double steps = 0.06;     ///< times log(steps / 50): the worst of more segments is worse by chance
  double contrast = 0.6;   ///< times how far `phrase_match::greatest_contrast` passes what chance gives
  double shortfall = 0.6;  ///< times the log of how much less speech the attempt has than is usual
  double margin = 0.3;     ///< times `phrase_classifier::margin`, up to 1/3: it is sure of unknown words too

  static void fields(auto& self, auto&& visit) {
    visit("short_segment", self.short_segment);
    visit("long_segment", self.long_segment);
    visit("contrast_segment", self.contrast_segment);
    visit("excuse", self.excuse);
    visit("agreement", self.agreement);
    visit("steps", self.steps);
    visit("contrast", self.contrast);
    visit("shortfall", self.shortfall);
    visit("margin", self.margin);
  }
};

/// Checks the words: against the takes, and against the background's other phrases if it has this one. The
/// speaker score is only the mean cosine with the takes: give it no weight in a fusion.
template <weighing_extractor FrontEnd = phrase_front_end>
class phrase_scorer {
 public:
  static constexpr std::string_view name = "phrase";

  struct options {
    FrontEnd front_end{};
    phrase_weights weights{};
    phrase_classifier_options classifier{};
    take_pair_options pairs{};
  };

  struct prepared {
    phrase_frames spoken;
    std::optional<double> margin;
    float audible = 0;  ///< the weight of its quietest tenth, below which noise hides frames
  };

  struct enrolled_take {
    phrase_frames spoken;
    double agreement = 0;  ///< its mean cosine with other takes

    static void fields(auto& self, auto&& visit) {
      visit("spoken", self.spoken);
      visit("agreement", self.agreement);
    }
  };

  using speaker_model = std::vector<enrolled_take>;

  [[gnu::cold]] static phrase_scorer train(std::span<const utterance> background,
                                           const options& settings = {}, const execution& context = {}) {
    const auto speech = take_pairs::from(background, settings.pairs, context);
    phrase_scorer world;
    world.weights_ = settings.weights;
    world.front_end_ = whitened_front_end<FrontEnd>::train(speech, settings.front_end, context).front_end;
    if (settings.classifier.most_phrases > 0)
      world.classifier_ = phrase_classifier::train(
          detail::span_of(speech.map([&](const recording& take) { return world.frames_of(take); }, context)),
          detail::span_of(speech.texts), settings.classifier);
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    constexpr float least_audible = 0.1F;
    prepared result{frames_of(spoken.speech), {}};
    result.audible = std::max(least_audible, detail::quietest_tenth(result.spoken.weights));
    if (classifier_) result.margin = classifier_->margin(result.spoken, spoken.text);
    return result;
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    constexpr std::size_t most_others = 4;
    constexpr double typical_agreement = 0.55;  // for a lone take
    require(!takes.empty(), "enrolment needs at least one take");
    const std::size_t others = std::min(takes.size() - 1, most_others);
    speaker_model model;
    workspace scratch;
    phrase_match match;
    for (std::size_t i = 0; i < takes.size(); ++i) {
      double agreement = others == 0 ? typical_agreement : 0;
      for (std::size_t step = 1; step <= others; ++step) {
        match.align(takes[i].spoken, takes[(i + step) % takes.size()].spoken, scratch);
        agreement += match.mean() / static_cast<double>(others);
      }
      // A stray take must not lower the bar for other words, nor a copy of a take raise it out of reach.
      model.push_back({takes[i].spoken, std::clamp(agreement, 0.45, 0.8)});
    }
    return model;
  }

  /// The takes' matches are joined half way between their mean and the best.
  [[nodiscard]] evidence score(const speaker_model& takes, const prepared& attempt,
                               workspace& scratch) const {
    require(!takes.empty(), "the speaker is not enrolled");
    auto& match = scratch.get<phrase_match>();
    const auto count = static_cast<double>(takes.size());
    evidence result;
    double mean = 0;
    double best = -std::numeric_limits<double>::infinity();
    for (const auto& [take, agreement] : takes) {
      match.align(take, attempt.spoken, scratch);
      const double each = score_of(match, agreement);
      result.speaker += match.mean() / count;
      mean += each / count;
      best = std::max(best, each);
    }
    auto& lengths = scratch.get<std::vector<double>>();
    result.phrase = std::midpoint(mean, best) - weights_.shortfall * lack_of_speech(takes, attempt, lengths) +
                    weights_.margin * std::min(attempt.margin.value_or(0), 1.0 / 3);
    result.cut_off = stops_too_soon(takes, attempt.spoken.timing, lengths);
    result.familiar = !classifier_ || attempt.margin;
    return result;
  }

  [[nodiscard]] const std::optional<phrase_classifier>& classifier() const { return classifier_; }

  static void fields(auto& self, auto&& visit) {
    visit("front_end", self.front_end_);
    visit("weights", self.weights_);
    visit("classifier", self.classifier_);
  }

 private:
  [[nodiscard]] phrase_frames frames_of(const recording& speech) const {
    auto all = weighted_features_of(front_end_.parameters().front_end, speech);
    phrase_frames result{smoothed_directions(front_end_.whitened(std::move(all.features))), {}, all.timing};
    for (std::size_t t = 0; t < all.weights.size(); t += 2) result.weights.push_back(all.weights[t]);
    return result;
  }

  [[nodiscard]] double score_of(const phrase_match& match, double agreement) const {
    const double length = std::log(static_cast<double>(match.steps()) / 50);
    // Half as steep beyond a word's length, where a near miss has only one wrong word to show.
    constexpr double longest_word = 0.3;  // log(67 / 50)
    const double allowance = std::min(length, std::midpoint(length, longest_word));
    const double chance_contrast = 1.3 + length / 4;  // hardly any true attempt has more
    return std::midpoint(match.worst_segment(weights_.short_segment, agreement, weights_.excuse),
                         match.worst_segment(weights_.long_segment, agreement, weights_.excuse)) +
           weights_.agreement * agreement + weights_.steps * allowance -
           weights_.contrast *
               std::max(0.0, match.greatest_contrast(weights_.contrast_segment) - chance_contrast);
  }

  /// log(the median take's length / `length`)
  static double shortfall(std::vector<double>& of_takes, double length) {
    std::sort(of_takes.begin(), of_takes.end());
    return std::log(of_takes[(of_takes.size() - 1) / 2] / length);
  }

  /// Lengths count only the frames that would be audible in the attempt.
  static double lack_of_speech(const speaker_model& takes, const prepared& attempt,
                               std::vector<double>& lengths) {
    constexpr double usual_shortfall = 0.3;
    const auto length_of = [audible = attempt.audible](const phrase_frames& spoken) {
      double frames = 0;
      for (const float weight : spoken.weights) frames += weight >= audible ? 1 : 0;
      return std::max(1.0, frames);
    };
    lengths.clear();
    for (const auto& take : takes) lengths.push_back(length_of(take.spoken));
    return std::max(0.0, shortfall(lengths, length_of(attempt.spoken)) - usual_shortfall);
  }

  /// No pause ends the recording, and the time from its first speech to its end is under 70% of the takes'
  /// length, or under 86% if it ends loud and most takes do not. This shows even the loss of a faint last
  /// syllable: noise or a hasty speaker may drop that too, but the recording then goes on.
  static bool stops_too_soon(const speaker_model& takes, const speech_timing& attempt,
                             std::vector<double>& lengths) {
    constexpr double least_pause_seconds = 0.15;
    if (attempt.seconds_after >= least_pause_seconds) return false;
    lengths.clear();
    std::size_t loud_endings = 0;
    for (const auto& take : takes) {
      lengths.push_back(take.spoken.timing.seconds);
      loud_endings += take.spoken.timing.ends_loud ? 1 : 0;
    }
    const bool abrupt = attempt.ends_loud && 2 * loud_endings < takes.size();
    return shortfall(lengths, attempt.seconds + attempt.seconds_after) > (abrupt ? 0.15 : 0.35);
  }

  whitened_front_end<FrontEnd> front_end_;
  phrase_weights weights_;
  std::optional<phrase_classifier> classifier_;
};

}  // namespace sayso

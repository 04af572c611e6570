#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/features/presets.hpp"
#include "sayso/verification/adaptors/cohort.hpp"
#include "sayso/verification/scorers/directions.hpp"
#include "sayso/verification/scorers/whitened_front_end.hpp"

namespace sayso {

struct phrase_weights {
  std::size_t segment_steps = 40;  ///< a step is 20 ms of either series, so a segment is about 400 ms
  double worst_segment = 0.2;      ///< its share of a take's match; the rest is the whole path's
  double shortfall = 0.4;          ///< times log(frames of the shortest take / of the attempt), past 7 to 6
  double examples = 0.5;  ///< the share of the background's takes of the phrase, against the speaker's
  double rival = 0.95;

  static void fields(auto& self, auto&& visit) {
    visit("segment_steps", self.segment_steps);
    visit("worst_segment", self.worst_segment);
    visit("shortfall", self.shortfall);
    visit("examples", self.examples);
    visit("rival", self.rival);
  }
};

/// How well two series say the same: the cosines on their best path, with extra weight on the worst segment.
inline double phrase_match(const directions& a, const directions& b, const phrase_weights& weights,
                           workspace& scratch) {
  const frames_view<float> first = a.unit_vectors();
  const frames_view<float> second = b.unit_vectors();
  const auto path = dtw<cosine, slanted_band>().align(first, second, {.scratch = &scratch}).path;
  std::vector<double> sums{0};  // sums[s] is over the first s steps; a diagonal move is two
  for (const auto [i, j] : path) {
    const double similarity = std::inner_product(first[i].begin(), first[i].end(), second[j].begin(), 0.0F);
    while (sums.size() <= i + j + 2) sums.push_back(sums.back() + similarity);
  }
  const std::size_t steps = sums.size() - 1;
  const std::size_t segment = std::min(std::max<std::size_t>(weights.segment_steps, 1), steps);
  double worst = 1;
  for (std::size_t end = segment; end <= steps; ++end)
    worst = std::min(worst, (sums[end] - sums[end - segment]) / static_cast<double>(segment));
  return std::lerp(sums.back() / static_cast<double>(steps), worst, weights.worst_segment);
}

/// Checks the words. The phrase score is the attempt's match with the takes, and with background speakers who
/// say the phrase, less its match with the closest other phrase of the background, less a cost if it is
/// shorter than every take. The speaker score is only the match with the takes: give it no weight in a
/// fusion.
template <feature_extractor FrontEnd = lpc_front_end>
class phrase_scorer {
 public:
  static constexpr std::string_view name = "phrase";

  struct options {
    FrontEnd front_end{};
    phrase_weights weights{};
    std::size_t examples = 500;  ///< background takes to keep, over all phrases; 0 keeps none
    take_pair_options pairs{};
  };

  struct prepared {
    directions frames;
    std::string text;
    std::map<std::string, double> closeness;  ///< to each of the background's phrases
  };

  struct speaker_model {
    std::vector<directions> takes;
    std::string no_rival;  ///< the background's phrase that the takes say, or else are most like

    static void fields(auto& self, auto&& visit) {
      visit("takes", self.takes);
      visit("no_rival", self.no_rival);
    }
  };

  struct stored {
    whitened_front_end<FrontEnd> front_end{};
    phrase_weights weights{};
    std::map<std::string, std::vector<directions>> examples{};

    static void fields(auto& self, auto&& visit) {
      visit("front_end", self.front_end);
      visit("weights", self.weights);
      visit("examples", self.examples);
    }
  };

  phrase_scorer() = default;
  explicit phrase_scorer(stored values) : stored_(std::move(values)) {
    for (const auto& [text, takes] : stored_.examples) {
      require(takes.size() >= closest_examples, "the phrase \"", text, "\" has only ", takes.size(),
              " examples");
      packed_.emplace(text, aligner_.pack(unit_vectors_of(takes)));
    }
  }

  static phrase_scorer train(std::span<const utterance> background, const options& settings = {},
                             const execution& context = {}) {
    stored values{whitened_front_end<FrontEnd>::train(take_pairs::from(background, settings.pairs, context),
                                                      settings.front_end, context),
                  settings.weights};
    const auto chosen = choose_examples(background, settings.examples);
    auto takes = context.map("phrases", chosen.size(), [&](std::size_t i) {
      return if_usable([&] { return smoothed_directions(values.front_end(chosen[i]->speech)); });
    });
    for (std::size_t i = 0; i < chosen.size(); ++i)
      if (takes[i]) values.examples[chosen[i]->text].push_back(std::move(*takes[i]));
    std::erase_if(values.examples,
                  [](const auto& phrase) { return phrase.second.size() < closest_examples; });
    return phrase_scorer(std::move(values));
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    prepared result{smoothed_directions(stored_.front_end(spoken.speech)), spoken.text, {}};
    workspace scratch;
    for (const auto& [text, examples] : packed_) {
      auto costs = aligner_.distances(result.frames.unit_vectors(), examples, {.scratch = &scratch});
      std::ranges::sort(costs, {}, &warp_cost::normalised);
      for (const warp_cost& cost : std::span(costs).first(closest_examples))
        result.closeness[text] += (1 - cost.normalised) / closest_examples;
    }
    return result;
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    require(!takes.empty(), "enrolment needs at least one take");
    speaker_model model{{}, takes.front().text};
    std::map<std::string, double> closeness;
    for (const auto& take : takes) {
      model.takes.push_back(take.frames);
      for (const auto& [text, each] : take.closeness) closeness[text] += each;
    }
    // A phrase under another name, or none, may still be one of the background's, and is not its own rival.
    if (!closeness.empty() && !closeness.contains(model.no_rival))
      model.no_rival =
          std::ranges::max_element(closeness, {}, [](const auto& phrase) { return phrase.second; })->first;
    return model;
  }

  [[nodiscard]] evidence score(const speaker_model& model, const prepared& attempt,
                               workspace& scratch) const {
    require(!model.takes.empty(), "the speaker is not enrolled");
    double mean = 0;
    std::optional<double> best;
    double shortest = max_frames;
    for (const auto& take : model.takes) {
      const double each = phrase_match(take, attempt.frames, stored_.weights, scratch);
      mean += each / static_cast<double>(model.takes.size());
      best = std::max(best.value_or(each), each);
      shortest = std::min(shortest, length_of(take));
    }
    double match = std::midpoint(mean, best.value_or(mean));
    evidence result(match);
    double rival = 0;
    for (const auto& [text, closeness] : attempt.closeness) {
      if (text == attempt.text) match = std::lerp(match, closeness, stored_.weights.examples);
      if (text != model.no_rival) rival = std::max(rival, closeness);
    }
    const double shortfall = std::max(0.0, std::log(6 * shortest / (7 * length_of(attempt.frames))));
    result.phrase = match - stored_.weights.rival * rival - stored_.weights.shortfall * shortfall;
    result.familiar = attempt.closeness.contains(attempt.text);
    return result;
  }

  [[nodiscard]] const stored& parameters() const { return stored_; }

 private:
  static constexpr std::size_t closest_examples = 5;

  static double length_of(const directions& frames) {
    return static_cast<double>(frames.unit_vectors().shape(0));
  }

  /// An equal share for each of the commonest phrases, spread over their speakers.
  static std::vector<const utterance*> choose_examples(std::span<const utterance> background,
                                                       std::size_t count) {
    constexpr std::size_t least_share = 10;
    constexpr std::size_t largest_share = 100;
    std::map<std::string, std::vector<const utterance*>> by_text;
    for (const auto& choice : detail::spread_over_speakers(background, largest_share, {}))
      by_text[background[choice.utterance].text].push_back(&background[choice.utterance]);
    std::vector<std::span<const utterance* const>> phrases;
    for (const auto& [text, takes] : by_text)
      if (takes.size() >= least_share) phrases.emplace_back(takes);
    std::ranges::stable_sort(phrases, std::greater{}, std::ranges::size);
    phrases.resize(std::min(phrases.size(), count / least_share));
    std::vector<const utterance*> chosen;
    for (const auto takes : phrases)
      std::ranges::copy(takes.first(std::min(takes.size(), count / phrases.size())),
                        std::back_inserter(chosen));
    return chosen;
  }

  stored stored_;
  dtw<cosine, slanted_band> aligner_;
  std::map<std::string, series_set<float>> packed_;
};

}  // namespace sayso

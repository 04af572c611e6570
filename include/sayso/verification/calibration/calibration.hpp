// From raw evidence to log-likelihood ratios and a threshold, fitted on held-out trials.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/detail/soft_maximum.hpp"
#include "sayso/evaluation/false_accept_curve.hpp"
#include "sayso/fusion/logistic_fusion.hpp"
#include "sayso/verification/calibration/held_out.hpp"

namespace sayso {

/// Natural-log likelihood ratios of "the claimed speaker, saying the right words" against an alternative.
struct likelihood_ratios {
  double overall = 0;              ///< against either alternative; `speaker`, if the words are surely right
  double speaker = 0;              ///< against another speaker
  std::optional<double> phrase{};  ///< against other words

  /// `overall`, but below any threshold if the words are more likely wrong than right. A threshold is set by
  /// impostors, and is often so low that the right voice would pass it with a wrong word.
  [[nodiscard]] double score_against(double threshold) const {
    return phrase && *phrase < 0 ? std::min(overall, threshold + *phrase / 20) : overall;
  }
};

namespace detail {

inline std::size_t size_of(const held_out_trial& trial) {
  return static_cast<std::size_t>(std::lround(trial.takes));
}

/// The trials with this label, for each number of takes that any trial has.
[[gnu::cold]] inline std::vector<positions> by_size(std::span<const held_out_trial> trials,
                                                    trial_label label) {
  std::size_t largest = 0;
  for (const auto& trial : trials) largest = std::max(largest, size_of(trial));
  std::vector<positions> groups(largest + 1);
  for (std::size_t i = 0; i < trials.size(); ++i)
    if (trials[i].label == label) groups[size_of(trials[i])].push_back(i);
  return groups;
}

/// LLR = (a + b / n) score + c + d / n, for a model of n takes.
struct likelihood_ratio_map {
  linear_fusion line;
  double least_takes = 1;  // n is kept within the range in which targets were seen
  double most_takes = 1;

  [[nodiscard]] std::array<double, 3> terms(double score, double takes) const {
    const double inverse = 1 / std::min(std::max(takes, least_takes), most_takes);
    return {score, score * inverse, inverse};
  }

  double operator()(double score, double takes) const { return line(terms(score, takes)); }

  /// Fits targets against the trials labelled `other`; nothing if either kind is too scarce.
  [[gnu::cold]] static std::optional<likelihood_ratio_map> fit(std::span<const held_out_trial> trials,
                                                               trial_label other,
                                                               double (*score_of)(const evidence&)) {
    constexpr std::size_t least_trials = 5;
    std::vector<double> sizes;
    for (const auto& trial : trials)
      if (trial.label == trial_label::target) sizes.push_back(trial.takes);
    if (sizes.size() < least_trials) return std::nullopt;
    std::sort(sizes.begin(), sizes.end());
    likelihood_ratio_map map{{}, sizes.front(), sizes[sizes.size() - least_trials]};

    // Each number of takes counts as often among the others as among the targets: it is no evidence.
    const auto others_by_size = by_size(trials, other);
    std::size_t others_wanted = 0;
    for (const positions& others : others_by_size) others_wanted += others.size();
    const std::size_t per_target = others_wanted / sizes.size() + 1;
    positions next(others_by_size.size());
    std::array<std::vector<double>, 2> rows;
    const auto add = [&](std::vector<double>& to, const held_out_trial& trial) {
      for (const double term : map.terms(score_of(trial.scores.front()), trial.takes)) to.push_back(term);
    };
    for (const auto& trial : trials) {
      const std::size_t size = size_of(trial);
      if (trial.label != trial_label::target || others_by_size[size].empty()) continue;
      add(rows[0], trial);
      const auto& others = others_by_size[size];
      constexpr std::size_t stride = 7919;  // a prime, to spread the draws over the speakers
      for (std::size_t i = 0; i < per_target; ++i)
        add(rows[1], trials[others[next[size]++ * stride % others.size()]]);
    }
    if (others_wanted < least_trials || rows[0].empty()) return std::nullopt;
    const auto table = [](const std::vector<double>& values) {
      return to_matrix(frames_view(values.data(), values.size() / 3, 3));
    };
    map.line = logistic_fusion{}.fit(table(rows[0]), table(rows[1]));
    for (const double takes : {map.least_takes, map.most_takes})
      require(map(1, takes) > map(0, takes), "held-out background speakers do not score higher on their own ",
              "models than others do: check the background's speakers and texts");
    return map;
  }

  static void fields(auto& self, auto&& visit) {
    visit("line", self.line);
    visit("least_takes", self.least_takes);
    visit("most_takes", self.most_takes);
  }
};

/// Where the upper half of the impostors lies, for models of one size.
struct impostor_scale {
  double takes = 1;
  double median = 0;
  double spread = 1;  // from the median to the 90th percentile

  static impostor_scale fit(double takes, std::vector<double> scores) {
    std::sort(scores.begin(), scores.end());
    const double median = scores[scores.size() / 2];
    return {takes, median, std::max(scores[scores.size() * 9 / 10] - median, 1e-6)};
  }

  static void fields(auto& self, auto&& visit) {
    visit("takes", self.takes);
    visit("median", self.median);
    visit("spread", self.spread);
  }
};

}  // namespace detail

class calibration {
 public:
  struct stored {
    detail::likelihood_ratio_map speaker;
    std::optional<detail::likelihood_ratio_map> phrase;
    std::vector<detail::impostor_scale> scales;  // by rising number of takes
    std::vector<double> levels;                  // a false_accept_curve of impostors on their size's scale
    std::size_t speaker_pairs = 0;

    static void fields(auto& self, auto&& visit) {
      visit("speaker", self.speaker);
      visit("phrase", self.phrase);
      visit("scales", self.scales);
      visit("levels", self.levels);
      visit("speaker_pairs", self.speaker_pairs);
    }
  };

  explicit calibration(stored values) : stored_(std::move(values)), curve_(std::in_place, stored_->levels) {
    require(!stored_->scales.empty(), "a calibration needs the impostors' scale");
  }

  /// Each trial holds one evidence. Nothing if there are too few targets or impostors.
  [[gnu::cold]] static std::optional<calibration> fit(std::span<const held_out_trial> trials) {
    using map = detail::likelihood_ratio_map;
    const auto speaker =
        map::fit(trials, trial_label::impostor, [](const evidence& each) { return each.speaker; });
    if (!speaker) return std::nullopt;
    stored values{*speaker, {}, {}, {}};
    values.phrase =
        map::fit(trials, trial_label::wrong_phrase, [](const evidence& each) { return each.phrase.value(); });

    const auto impostors = detail::by_size(trials, trial_label::impostor);
    std::vector<double> pairs;
    std::vector<double> scaled;
    for (std::size_t takes = 0; takes < impostors.size(); ++takes) {
      std::vector<double> scores;
      for (const std::size_t i : impostors[takes]) {
        scores.push_back(ratios(values, trials[i].scores.front(), trials[i].takes).overall);
        pairs.push_back(static_cast<double>(trials[i].speaker_pair));
      }
      if (scores.size() < false_accept_curve::least_scores) continue;
      const auto& scale =
          values.scales.emplace_back(detail::impostor_scale::fit(static_cast<double>(takes), scores));
      for (const double score : scores) scaled.push_back((score - scale.median) / scale.spread);
    }
    if (scaled.empty()) return std::nullopt;
    std::sort(pairs.begin(), pairs.end());
    values.speaker_pairs = static_cast<std::size_t>(std::unique(pairs.begin(), pairs.end()) - pairs.begin());
    values.levels =
        supported_levels(false_accept_curve::fit(std::move(scaled)).parameters(), values.speaker_pairs);
    return calibration(std::move(values));
  }

  [[nodiscard]] likelihood_ratios operator()(const evidence& scores, double takes) const {
    likelihood_ratios result = ratios(*stored_, scores, takes);
    result.overall = floored(result.overall);
    return result;
  }

  /// The overall ratio that a share `rate` of impostors reach, against a model of this many takes.
  [[nodiscard]] double threshold(double rate, double takes) const {
    require_rate(rate);
    // At most a share exp(-t) of impostors reach a ratio of t, which bounds how far extrapolation need go.
    const double measured = quantile(std::max(rate, std::min(lowest_supported_rate(), 0.5)), takes);
    return std::min(quantile(rate, takes), std::max(measured, -std::log(rate)));
  }

  /// Lower rates are extrapolated. Trials of one pair of speakers are far from independent, so pairs count
  /// too.
  [[nodiscard]] double lowest_supported_rate() const {
    return std::max(curve_->lowest_measured_rate(),
                    least_pairs / static_cast<double>(stored_->speaker_pairs));
  }

  [[nodiscard]] const stored& parameters() const { return *stored_; }

 private:
  /// A measured rate rests on this many (claimant, impostor) pairs above it: two couples, both ways round.
  static constexpr double least_pairs = 4;

  [[nodiscard]] double quantile(double rate, double takes) const {
    const double level = curve_->threshold(rate);
    const auto at = [level](const detail::impostor_scale& scale) {
      return floored(scale.median + scale.spread * level);
    };
    const auto& scales = stored_->scales;
    std::size_t next = 0;
    while (next < scales.size() && scales[next].takes < takes) ++next;
    if (next == 0) return at(scales.front());
    if (next == scales.size()) return at(scales.back());
    const detail::impostor_scale& below = scales[next - 1];
    const detail::impostor_scale& above = scales[next];
    return std::lerp(at(below), at(above), (takes - below.takes) / (above.takes - below.takes));
  }

  /// Among few speakers, one alike couple would set the whole tail. Where the pairs run out it rises instead
  /// by 0.7 spreads a decade, about as a Gaussian does, to 1.4, as an exponential does. The closer the lower
  /// impostors crowd under the median, the longer the upper tail is.
  static std::vector<double> supported_levels(std::vector<double> levels, std::size_t pairs) {
    constexpr std::size_t levels_a_decade = false_accept_curve::levels_a_decade;
    const double decades = std::max(1.0, std::log10(static_cast<double>(pairs) / least_pairs));
    const auto supported = static_cast<std::size_t>(levels_a_decade * decades) + 1;
    if (supported >= levels.size()) return levels;
    const double rise = std::clamp(0.3 / (levels[3] - levels[1]), 0.7, 1.4);  // the 50% and 79% levels
    levels.resize(supported + levels_a_decade);
    for (std::size_t i = supported; i < levels.size(); ++i)
      levels[i] = levels[i - 1] + rise / levels_a_decade;
    return levels;
  }

  /// log(0.01 + exp(ratio)): about one true attempt in a hundred is so spoilt that it looks like anyone's, so
  /// no score is stronger evidence than that against the speaker. The order of scores does not change.
  static double floored(double ratio) { return detail::soft_maximum(ratio, std::log(0.01)); }

  static likelihood_ratios ratios(const stored& values, const evidence& scores, double takes) {
    const double speaker = values.speaker(scores.speaker, takes);
    if (!values.phrase || !scores.phrase) return {speaker, speaker};
    // A soft minimum: -log(exp(-speaker) + exp(-gate)). The gate is steeper and more lenient than the phrase
    // ratio, so that words that are merely unclear leave the voice to set the score.
    const double phrase = (*values.phrase)(*scores.phrase, takes);
    const double gate = 1.5 * phrase + 3;
    return {-detail::soft_maximum(-speaker, -gate), speaker, phrase};
  }

  frozen<stored> stored_;
  frozen<false_accept_curve> curve_;
};

}  // namespace sayso

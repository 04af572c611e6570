#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/normalisation.hpp"
#include "sayso/verification/adaptors/cohort.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

namespace detail {

template <class Take>
struct normalised_take {
  Take inner;
  std::string text;
  std::string speaker;
  std::vector<double> scores{};  ///< on each model of the cohort
  std::vector<cohort_score> attempt_side{};
};

template <class Take>
std::vector<double> mean_scores(std::span<const normalised_take<Take>> takes) {
  std::vector<double> mean(takes.front().scores.size());
  for (const auto& take : takes) {
    require(take.text == takes.front().text, "the takes say \"", takes.front().text, "\" and \"", take.text,
            '"');
    for (std::size_t i = 0; i < mean.size(); ++i)
      mean[i] += take.scores.at(i) / static_cast<double>(takes.size());
  }
  return mean;
}

}  // namespace detail

/// A scorer whose speaker scores are normalised against a frozen cohort of background speakers who say the
/// same words. A phrase that the background lacks has no cohort: its scores are only brought to a typical
/// impostor's scale, and marked unfamiliar.
template <scorer S, normalisation_policy Norm>
class normalised {
 public:
  static constexpr std::string_view name = "normalised";
  static constexpr bool reads_prompts = prompted<S>;

  struct options {
    typename S::options scorer{};
    Norm norm{};
    std::size_t cohort_size = 150;  ///< takes of each phrase; 0 keeps no cohort
    /// Takes are also played at these speeds, which makes new voices for a background that has few.
    std::vector<double> cohort_speeds{};
  };

  using prepared = detail::normalised_take<typename S::prepared>;

  struct speaker_model {
    typename S::speaker_model inner;
    std::vector<cohort_score> model_side;
    std::optional<std::uint32_t> claimant;  ///< set if the speaker is also in the cohort

    static void fields(auto& self, auto&& visit) {
      visit("inner", self.inner);
      visit("model_side", self.model_side);
      visit("claimant", self.claimant);
    }
  };

  struct stored {
    S scorer;
    Norm norm;
    std::size_t cohort_size = 0;
    std::vector<std::string> speakers{};
    std::vector<detail::cohort_take<typename S::prepared>> takes{};
    std::vector<cohort_score> typical_impostors{};

    static void fields(auto& self, auto&& visit) {
      visit("scorer", self.scorer);
      visit("norm", self.norm);
      visit("cohort_size", self.cohort_size);
      visit("speakers", self.speakers);
      visit("takes", self.takes);
      visit("typical_impostors", self.typical_impostors);
    }
  };

  normalised() = default;
  explicit normalised(stored values, const execution& context = {})
      : state_(std::in_place, std::move(values), context, false) {}

  [[gnu::cold]] static normalised train(std::span<const utterance> background, const options& settings = {},
                                        const execution& context = {}) {
    stored values{detail::train_part<S>(background, settings.scorer, context), settings.norm,
                  settings.cohort_size};
    if (!uses_cohort || settings.cohort_size == 0) return normalised(std::move(values));

    const auto chosen =
        detail::spread_over_speakers(background, settings.cohort_size, settings.cohort_speeds);
    auto takes = context.map("cohort", chosen.size(), [&](std::size_t i) {
      return if_usable([&] { return values.scorer.prepare(detail::as_chosen(background, chosen[i])); });
    });
    const std::size_t most_speakers = prompted<S> ? settings.cohort_size : background.size();
    for (std::size_t i = 0; i < chosen.size(); ++i)
      if (takes[i])
        detail::add_to_cohort(background[chosen[i].utterance], std::move(*takes[i]), most_speakers,
                              values.speakers, values.takes);
    normalised world(frozen<state>(std::in_place, std::move(values), context,
                                   !prompted<S>));  // one cohort serves every prompt
    require(!world.state_->cohorts.empty(), "the background is too small for a cohort, which needs ",
            detail::cohort_phrases::least_takes, " takes of the same words by at least ",
            detail::cohort_phrases::least_speakers, " speakers");
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    prepared result{inner().prepare(spoken), spoken.text, spoken.speaker};
    if (const auto* cohort = state_->cohort_of(spoken.text); cohort && Norm::uses_attempt_side) {
      result.scores = cohort->scores_of(inner(), result.inner);
      result.attempt_side = cohort->side_of(result.scores);
    }
    return result;
  }

  /// `extras` go to the inner scorer's `enrol`.
  template <class... Extras>
  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes, const Extras&... extras) const {
    require(!takes.empty(), "enrolment needs at least one take");
    std::vector<typename S::prepared> inner_takes;
    enrolled_words words;
    for (const auto& take : takes) {
      inner_takes.push_back(take.inner);
      words.add(take.text);
    }
    speaker_model model{inner().enrol(detail::span_of(inner_takes), extras...),
                        {},
                        detail::number_of(parameters().speakers, takes.front().speaker)};
    if (const auto* cohort = state_->cohort_of(takes.front().text); cohort && Norm::uses_model_side) {
      std::vector<cohort_score> side;
      if constexpr (detail::averages_takes<S> && Norm::uses_attempt_side)
        side = cohort->side_of(detail::mean_scores(takes));
      else
        side = cohort->model_side(inner(), model.inner, words, parameters().cohort_size);
      detail::leave_out(model.claimant, side, model.model_side);
    }
    return model;
  }

  [[nodiscard]] evidence score(const speaker_model& model, const prepared& attempt,
                               workspace& scratch) const {
    evidence result = score_with(inner(), model.inner, attempt.inner, scratch);
    if (!uses_cohort) return result;
    if (!state_->cohort_of(attempt.text)) {
      result.speaker = (result.speaker - state_->typical.mean) / state_->typical.deviation;
      result.familiar = false;
      return result;
    }
    auto& attempt_side = scratch.get<std::vector<cohort_score>>();
    detail::leave_out(model.claimant, attempt.attempt_side, attempt_side);
    if ((Norm::uses_model_side && model.model_side.size() < 2) ||
        (Norm::uses_attempt_side && attempt_side.size() < 2))
      throw unusable_input(reason::no_path, "too few background takes can be compared with this speech");
    result.speaker =
        parameters().norm(result.speaker, detail::span_of(model.model_side), detail::span_of(attempt_side));
    return result;
  }

  [[nodiscard]] const S& inner() const { return parameters().scorer; }
  [[nodiscard]] const stored& parameters() const { return state_->values; }

 private:
  static constexpr bool uses_cohort = Norm::uses_model_side || Norm::uses_attempt_side;

  struct state {
    state() = default;
    [[gnu::cold]] state(stored given, const execution& context, bool samples_impostors)
        : values(std::move(given)), phrases(values.takes, prompted<S>), cohorts(phrases.size()) {
      for (std::size_t phrase = 0; phrase < cohorts.size(); ++phrase)
        cohorts[phrase] = detail::cohort<S>(values.scorer, values.takes, phrases.takes_of(phrase), context);
      if (samples_impostors) sample_typical_impostors();
      if (!values.typical_impostors.empty()) typical = spread_of(detail::span_of(values.typical_impostors));
    }

    [[nodiscard]] const detail::cohort<S>* cohort_of(const std::string& text) const {
      const std::size_t phrase = phrases.find(text);
      return phrase < cohorts.size() ? &cohorts[phrase] : nullptr;
    }

    [[gnu::cold]] void sample_typical_impostors() {
      constexpr std::size_t sampled_takes = 16;
      for (std::size_t i = 0; i < values.takes.size(); i += values.takes.size() / sampled_takes + 1) {
        const auto& take = values.takes[i];
        if (const auto* cohort = cohort_of(take.text))
          for (const auto& each : cohort->side_of(cohort->scores_of(values.scorer, take.take)))
            if (each.speaker != take.speaker) values.typical_impostors.push_back(each);
      }
    }

    stored values;
    detail::cohort_phrases phrases;
    std::vector<detail::cohort<S>> cohorts;  ///< of each of them
    cohort_spread typical;                   ///< of `typical_impostors`
  };

  explicit normalised(const frozen<state>& built) : state_(built) {}

  frozen<state> state_;
};

}  // namespace sayso

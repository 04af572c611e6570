#pragma once

#include <algorithm>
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
#include "sayso/signal/augmentation.hpp"
#include "sayso/verification/adaptors/cohort.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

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

  struct prepared {
    typename S::prepared inner;
    std::string text;
    std::string speaker;
    std::vector<cohort_score> attempt_side;
  };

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
    std::vector<detail::cohort_take<S>> takes{};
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

  static normalised train(std::span<const utterance> background, const options& settings = {},
                          const execution& context = {}) {
    stored values{S::train(background, settings.scorer, context), settings.norm, settings.cohort_size};
    if (!uses_cohort || settings.cohort_size == 0) return normalised(std::move(values));

    const auto chosen =
        detail::spread_over_speakers(background, settings.cohort_size, settings.cohort_speeds);
    auto takes = context.map("cohort", chosen.size(), [&](std::size_t i) {
      utterance spoken = background[chosen[i].utterance];
      if (chosen[i].speed != 1) spoken.speech = at_speed(*spoken.speech.sound(), chosen[i].speed);
      return if_usable([&] { return values.scorer.prepare(spoken); });
    });
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const utterance& spoken = background[chosen[i].utterance];
      if (!takes[i]) continue;
      if (!number_of(values, spoken.speaker)) {
        if (prompted<S> && values.speakers.size() == settings.cohort_size) continue;
        values.speakers.push_back(spoken.speaker);
      }
      values.takes.push_back({*number_of(values, spoken.speaker), spoken.text, std::move(*takes[i])});
    }
    normalised world(frozen<state>(std::in_place, std::move(values), context,
                                   !prompted<S>));  // one cohort serves every prompt
    require(!world.state_->phrases.empty(), "the background is too small for a cohort, which needs ",
            least_takes, " takes of the same words by at least ", least_speakers, " speakers");
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    prepared result{inner().prepare(spoken), spoken.text, spoken.speaker, {}};
    if (const auto* cohort = state_->cohort_of(spoken.text); cohort && Norm::uses_attempt_side)
      result.attempt_side = cohort->attempt_side(inner(), result.inner);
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
    speaker_model model{
        inner().enrol(inner_takes, extras...), {}, number_of(parameters(), takes.front().speaker)};
    if (const auto* cohort = state_->cohort_of(takes.front().text); cohort && Norm::uses_model_side) {
      model.model_side = cohort->model_side(inner(), model.inner, words, parameters().cohort_size);
      detail::drop_speaker(model.model_side, model.claimant);
    }
    return model;
  }

  [[nodiscard]] evidence score(const speaker_model& model, const prepared& attempt,
                               workspace& scratch) const {
    evidence result = score_with(inner(), model.inner, attempt.inner, scratch);
    if (!uses_cohort) return result;
    if (!state_->cohort_of(attempt.text)) {
      if (!parameters().typical_impostors.empty())
        result.speaker = standardised(result.speaker, parameters().typical_impostors);
      result.familiar = false;
      return result;
    }
    auto& attempt_side = scratch.get<std::vector<cohort_score>>();
    attempt_side = attempt.attempt_side;
    detail::drop_speaker(attempt_side, model.claimant);
    if ((Norm::uses_model_side && model.model_side.size() < 2) ||
        (Norm::uses_attempt_side && attempt_side.size() < 2))
      throw unusable_input(reason::no_path, "too few background takes can be compared with this speech");
    result.speaker = parameters().norm(result.speaker, model.model_side, attempt_side);
    return result;
  }

  [[nodiscard]] const S& inner() const { return parameters().scorer; }
  [[nodiscard]] const stored& parameters() const { return state_->values; }

 private:
  static constexpr bool uses_cohort = Norm::uses_model_side || Norm::uses_attempt_side;
  // Fewer would give a deviation too erratic to divide by.
  static constexpr std::size_t least_takes = 10;
  static constexpr std::size_t least_speakers = 4;

  struct state {
    state() = default;
    state(stored given, const execution& context, bool samples_impostors) : values(std::move(given)) {
      detail::positions_by_key takes_by_phrase;
      for (std::size_t i = 0; i < values.takes.size(); ++i)
        takes_by_phrase[cohort_key(values.takes[i].text)].push_back(i);
      cohorts = std::vector<detail::cohort<S>>(takes_by_phrase.size());
      for (const auto& [phrase, takes] : takes_by_phrase) {
        detail::positions speakers;
        for (const std::size_t take : takes)
          if (const std::size_t speaker = values.takes[take].speaker;
              speakers.size() < least_speakers && std::ranges::count(speakers, speaker) == 0)
            speakers.push_back(speaker);
        if (takes.size() < least_takes || speakers.size() < least_speakers) continue;
        cohorts[phrases.size()] = detail::cohort<S>(values.scorer, values.takes, takes, context);
        phrases.push_back(phrase);
      }
      if (samples_impostors) sample_typical_impostors();
    }

    [[nodiscard]] const detail::cohort<S>* cohort_of(const std::string& text) const {
      const auto found = std::ranges::lower_bound(phrases, cohort_key(text));
      return found == phrases.end() || *found != cohort_key(text)
                 ? nullptr
                 : cohorts.data() + (found - phrases.begin());
    }

    void sample_typical_impostors() {
      constexpr std::size_t sampled_takes = 16;
      for (std::size_t i = 0; i < values.takes.size(); i += values.takes.size() / sampled_takes + 1) {
        const auto& take = values.takes[i];
        if (const auto* cohort = cohort_of(take.text))
          for (const auto& each : cohort->attempt_side(values.scorer, take.take))
            if (each.speaker != take.speaker) values.typical_impostors.push_back(each);
      }
    }

    stored values;
    std::vector<std::string> phrases;        ///< those with a cohort, sorted
    std::vector<detail::cohort<S>> cohorts;  ///< of each of them
  };

  static const std::string& cohort_key(const std::string& text) {
    static const std::string any_text;
    return prompted<S> ? any_text : text;
  }

  static std::optional<std::uint32_t> number_of(const stored& values, const std::string& speaker) {
    const auto found = std::ranges::find(values.speakers, speaker);
    if (found == values.speakers.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - values.speakers.begin());
  }

  explicit normalised(const frozen<state>& built) : state_(built) {}

  frozen<state> state_;
};

}  // namespace sayso

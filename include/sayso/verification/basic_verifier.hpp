// Turns any scorer into a verifier: checks input, calibrates scores and decides.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/fingerprint.hpp"
#include "sayso/verification/calibration/calibration.hpp"
#include "sayso/verification/calibration/held_out.hpp"
#include "sayso/verification/decision_options.hpp"
#include "sayso/verification/enrolled_words.hpp"
#include "sayso/verification/intake.hpp"
#include "sayso/verification/verdict.hpp"

namespace sayso {

template <scorer S>
class basic_verifier {
 public:
  using scorer_type = S;
  static constexpr std::string_view name = "verifier";
  static constexpr bool reads_prompts = prompted<S>;

  struct options {
    typename S::options scorer{};
    decision_options decision{};
    held_out_options held_out{};
  };

  struct prepared {
    typename S::prepared inner;
    utterance spoken;  ///< trimmed to its speech
  };

  /// Biometric data: it keeps the takes, so that `enrol(speaker.takes)` works with any later world.
  struct speaker_model {
    std::vector<utterance> takes;
    std::uint64_t world = 0;
    std::string lineage;
    enrolled_words words;
    typename S::speaker_model inner;
    std::optional<double> threshold{};  ///< under the rules that use the takes

    static void fields(auto& self, auto&& visit) {
      visit("takes", self.takes);
      visit("world", self.world);
      visit("lineage", self.lineage);
      visit("words", self.words);
      visit("inner", self.inner);
      visit("threshold", self.threshold);
    }
  };

  struct stored {
    S scorer;
    int sample_rate_hz = 0;
    decision_options decision{};
    std::optional<calibration> familiar{};    ///< for the background's phrases
    std::optional<calibration> unfamiliar{};  ///< for all others, if the scorer treats them differently
    std::uint64_t fingerprint = 0;

    static void fields(auto& self, auto&& visit) {
      visit("scorer", self.scorer);
      visit("sample_rate_hz", self.sample_rate_hz);
      visit("decision", self.decision);
      visit("familiar", self.familiar);
      visit("unfamiliar", self.unfamiliar);
      visit("fingerprint", self.fingerprint);
    }
  };

  basic_verifier() = default;
  explicit basic_verifier(stored values) : stored_(std::move(values)) {}

  /// Background recordings that hold no usable speech are skipped.
  static basic_verifier train(std::span<const utterance> background, const options& settings = {},
                              const execution& context = {}) {
    require_rate(settings.decision.false_accept);
    const auto speech = detail::admit_background(background, context);
    stored values = settings.decision.threshold == threshold_rule::false_accept
                        ? calibrated(train_and_try<S>(speech, settings.scorer, settings.held_out, context))
                        : stored{detail::train_part<S>(speech, settings.scorer, context)};
    values.sample_rate_hz = speech.empty() ? 0 : detail::sample_rate_of(speech.front());
    values.decision.threshold = settings.decision.threshold;
    values.fingerprint = fingerprint_of(values);  // before the rate, on which no speaker depends
    values.decision = settings.decision;
    return basic_verifier(std::move(values));
  }

  /// Takes are utterances, or bare audio or features. An unusable one throws `unusable_input`, naming it.
  /// `extras` go to the scorer's `enrol`.
  template <take_range Takes = std::initializer_list<utterance>, class... Extras>
  [[nodiscard]] speaker_model enrol(const Takes& takes, const Extras&... extras) const {
    std::vector<utterance> speech;
    std::vector<typename S::prepared> inner_takes;
    for (const auto& take : takes) {
      try {
        const prepared ready = prepare(utterance{take});
        speech.push_back(ready.spoken);
        inner_takes.push_back(ready.inner);
      } catch (const unusable_input& error) {
        throw unusable_input(error.why(), "take ", speech.size() + 1, ": ", error.what());
      }
    }
    return enrolled(std::move(speech), inner_takes, extras...);
  }

  template <class... Extras>
  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes, const Extras&... extras) const {
    std::vector<utterance> speech;
    std::vector<typename S::prepared> inner_takes;
    for (const auto& take : takes) {
      speech.push_back(take.spoken);
      inner_takes.push_back(take.inner);
    }
    return enrolled(std::move(speech), inner_takes, extras...);
  }

  /// The speaker with more takes. A take with no text says the enrolled phrase.
  template <take_range Takes = std::initializer_list<utterance>>
  [[nodiscard]] speaker_model add_takes(const speaker_model& speaker, const Takes& more) const {
    std::vector<utterance> takes = speaker.takes;
    for (const auto& take : more) takes.push_back(with_enrolled_phrase(utterance{take}, speaker.takes));
    return enrol(takes);
  }

  /// An attempt with no text says the enrolled phrase. Bad input gives an unscorable verdict; misuse throws.
  [[nodiscard]] verdict verify(const speaker_model& speaker, const utterance& attempt,
                               const verify_options& settings = {}) const {
    require_own(speaker);
    try {
      workspace scratch;
      return verify(speaker, prepare(with_enrolled_phrase(attempt, speaker.takes)), scratch, settings);
    } catch (const unusable_input& error) {
      return verdict::unscorable(error);
    }
  }

  [[nodiscard]] verdict verify(const speaker_model& speaker, const recording& attempt,
                               const verify_options& settings = {}) const {
    return verify(speaker, utterance{attempt}, settings);
  }

  /// For an attempt that meets many speakers: prepare it once.
  [[nodiscard]] verdict verify(const speaker_model& speaker, const prepared& attempt, workspace& scratch,
                               const verify_options& settings = {}) const {
    require_own(speaker);
    try {
      return decide(speaker, attempt.spoken.text, attempt.inner, scratch, settings);
    } catch (const unusable_input& error) {
      return verdict::unscorable(error);
    }
  }

  /// One verdict for each attempt, the same as `verify` gives.
  [[nodiscard]] std::vector<verdict> verify_all(const speaker_model& speaker,
                                                std::span<const utterance> attempts,
                                                const verify_options& settings = {},
                                                const execution& context = {}) const {
    return context.map("verifying", attempts.size(),
                       [&](std::size_t i) { return verify(speaker, attempts[i], settings); });
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    utterance admitted = detail::admit(spoken, sample_rate_hz());
    auto features = inner().prepare(admitted);
    return {std::move(features), std::move(admitted)};
  }

  /// The verdict's scores, which make a verifier a scorer too.
  [[nodiscard]] evidence score(const speaker_model& speaker, const prepared& attempt,
                               workspace& scratch) const {
    const verdict result = decide(speaker, attempt.spoken.text, attempt.inner, scratch, {});
    evidence scores(result.speaker_score, result.phrase_score);
    scores.cut_off = result.cut_off;
    return scores;
  }

  /// The lowest false-accept rate that the background could measure, for its own phrases and for others.
  [[nodiscard]] double lowest_supported_rate() const {
    double rate = 0;
    for (const auto* each : {&stored_.familiar, &stored_.unfamiliar})
      if (*each) rate = std::max(rate, (*each)->lowest_supported_rate());
    return rate;
  }

  /// The rate that audio must have; 0 if the background held no audio.
  [[nodiscard]] int sample_rate_hz() const { return stored_.sample_rate_hz; }
  [[nodiscard]] const decision_options& decision_settings() const { return stored_.decision; }
  [[nodiscard]] std::uint64_t fingerprint() const { return stored_.fingerprint; }
  [[nodiscard]] const S& inner() const { return stored_.scorer; }
  [[nodiscard]] const stored& parameters() const { return stored_; }

 private:
  [[gnu::cold]] static stored calibrated(tried<S> world) {
    std::array<std::vector<held_out_trial>, 2> by_familiarity;
    for (auto& trial : world.trials) {
      trial.scores = std::vector(1, evidence_of(world.scorer, trial));
      if (trial.scores.front().cut_off) continue;  // rejected whatever it scores
      by_familiarity.at(trial.scores.front().familiar ? 1 : 0).push_back(std::move(trial));
    }
    stored values{std::move(world.scorer)};
    values.unfamiliar = calibration::fit(detail::span_of(by_familiarity[0]));
    values.familiar = calibration::fit(detail::span_of(by_familiarity[1]));
    require(values.familiar || values.unfamiliar, detail::too_few_trials);
    return values;
  }

  template <class... Extras>
  speaker_model enrolled(std::vector<utterance> speech, const std::vector<typename S::prepared>& takes,
                         const Extras&... extras) const {
    require(!takes.empty(), "enrolment needs at least one take");
    require(
        sizeof...(Extras) == 0 || stored_.decision.threshold != threshold_rule::false_accept,
        "a speaker's own settings change the scale of their scores, so the background's threshold would not ",
        "hold: train with threshold_rule::leave_one_out");
    enrolled_words words;
    for (const utterance& spoken : speech) {
      if (!reads_prompts && spoken.text != speech.front().text)
        throw unusable_input(reason::not_enrolled, "this verifier enrols one phrase, but the takes say \"",
                             speech.front().text, "\" and \"", spoken.text, '"');
      words.add(spoken.text);
    }
    speaker_model speaker{std::move(speech), fingerprint(), stored_.decision.lineage, std::move(words),
                          inner().enrol(detail::span_of(takes), extras...)};
    if (stored_.decision.threshold != threshold_rule::false_accept)
      speaker.threshold = worst_take_score(speaker.inner, takes, extras...);

    workspace scratch;
    // This fails now, not at every attempt, if these words have no threshold.
    decide(speaker, speaker.takes.front().text, takes.front(), scratch, {});
    return speaker;
  }

  template <class... Extras>
  double worst_take_score(const typename S::speaker_model& model, std::vector<typename S::prepared> takes,
                          const Extras&... extras) const {
    const bool leave_out = stored_.decision.threshold == threshold_rule::leave_one_out;
    require(!leave_out || takes.size() >= 2, "a leave-one-out threshold needs at least 2 takes");
    workspace scratch;
    double worst = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < takes.size(); ++i) {
      std::swap(takes.front(), takes[i]);  // puts take i first and keeps the others in order
      const auto others = detail::span_of(takes).subspan(1);
      const auto score_on = [&](const auto& on) { return score_with(inner(), on, takes.front(), scratch); };
      const evidence scores = leave_out ? score_on(inner().enrol(others, extras...)) : score_on(model);
      require_finite(scores);
      worst = std::min(worst, scores.speaker);
    }
    return worst;
  }

  void require_own(const speaker_model& speaker) const {
    require(!speaker.takes.empty(), "the speaker is not enrolled");
    require(speaker.world == fingerprint(),
            "the speaker was enrolled with another world model; enrol their takes again");
  }

  verdict decide(const speaker_model& speaker, const std::string& prompt, const typename S::prepared& attempt,
                 workspace& scratch, const verify_options& settings) const {
    if (reads_prompts ? !speaker.words.cover(prompt) : prompt != speaker.takes.front().text)
      throw detail::not_enrolled(prompt, speaker.words, reads_prompts, speaker.takes.front().text);
    const evidence scores = score_with(inner(), speaker.inner, attempt, scratch);
    require_finite(scores);

    verdict result{.score = scores.speaker, .speaker_score = scores.speaker, .phrase_score = scores.phrase};
    if (speaker.threshold) {
      require(!settings.false_accept,
              "this world takes its thresholds from the takes, so it has no false-accept rate");
      result.threshold = *speaker.threshold;
    } else {
      const auto& scale = scores.familiar ? stored_.familiar : stored_.unfamiliar;
      if (!scale)
        throw unusable_input(reason::unknown_word, "the background has too few trials to give \"", prompt,
                             "\" a threshold");
      const double rate = settings.false_accept.value_or(stored_.decision.false_accept);
      const double takes = takes_behind<S>(speaker.words, speaker.takes.size(), prompt);
      const likelihood_ratios ratios = (*scale)(scores, takes);
      const double threshold = scale->threshold(rate, takes);
      result = {.score = ratios.score_against(threshold),
                .threshold = threshold,
                .speaker_score = ratios.speaker,
                .phrase_score = ratios.phrase,
                .extrapolated = rate < scale->lowest_supported_rate()};
    }
    require_finite({result.score, result.threshold});
    // What was not recorded is no evidence against the speaker, so the score need only miss the threshold.
    result.cut_off = scores.cut_off;
    if (result.cut_off) result.score = std::min(result.score, result.threshold - 0.01);
    result.outcome = result.score >= result.threshold ? decision::accept : decision::reject;
    return result;
  }

  stored stored_;
};

/// A verifier's scorer, or any other scorer as it is.
template <scorer S>
struct scorer_of {
  using type = S;
};

template <scorer S>
struct scorer_of<basic_verifier<S>> {
  using type = S;
};

}  // namespace sayso

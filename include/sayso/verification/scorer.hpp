// The one concept that every verifier, and every part of one, models.
#pragma once

#include <cmath>
#include <concepts>
#include <optional>
#include <span>
#include <type_traits>

#include "sayso/core/execution.hpp"
#include "sayso/core/utterance.hpp"
#include "sayso/core/workspace.hpp"

namespace sayso {

/// What a scorer makes of an attempt. Higher is more like the claim.
struct evidence {
  double speaker = 0;
  std::optional<double> phrase{};  ///< only from scorers that check the words apart from the voice
  bool familiar = true;  ///< false if the background lacks these words; such scores are calibrated apart
  bool cut_off = false;  ///< the recording stops before the phrase could have ended, so it is not accepted

  evidence() = default;
  evidence(double speaker_score, std::optional<double> phrase_score = {})
      : speaker(speaker_score), phrase(phrase_score) {}
};

inline void require_finite(const evidence& scores) {
  if (!std::isfinite(scores.speaker) || !std::isfinite(scores.phrase.value_or(0)))
    throw unusable_input(reason::not_finite, "the score is not a finite number");
}

/// A scorer is an immutable world model, so its members are const and thread-safe.
///
/// | Expression                               | Result             | Meaning |
/// |------------------------------------------|--------------------|------------------------------------------|
/// | `S::train(background, options, context)` | `S`                | learns from other speakers' utterances |
/// | `s.prepare(utterance)`                   | `S::prepared`      | all that depends on one utterance alone
/// | | `s.enrol(prepared_takes)`                | `S::speaker_model` | one speaker, from at least one take |
/// | `s.score(speaker_model, prepared)`       | double or evidence | higher is more like the claimed speaker
/// |
///
/// Input that cannot be used throws `unusable_input`. Scorers see texts as `phrase_of` gives them.
/// `score` may take a `workspace&` as a third argument; call it through `score_with`.
template <class S>
concept scorer =
    std::default_initializable<typename S::options> &&
    requires(const S& world, std::span<const utterance> background, const typename S::options& options,
             const execution& context, const utterance& spoken, std::span<const typename S::prepared> takes,
             const typename S::speaker_model& speaker, const typename S::prepared& attempt,
             workspace& scratch) {
      { S::train(background, options, context) } -> std::same_as<S>;
      { world.prepare(spoken) } -> std::same_as<typename S::prepared>;
      { world.enrol(takes) } -> std::same_as<typename S::speaker_model>;
      requires requires {
        { world.score(speaker, attempt) } -> std::convertible_to<evidence>;
      } || requires {
        { world.score(speaker, attempt, scratch) } -> std::convertible_to<evidence>;
      };
    };

/// A scorer with `static constexpr bool reads_prompts = true` follows each utterance's text, so an attempt
/// may have the enrolled words in any order. Any other scorer is only given attempts at the enrolled phrase.
template <class S>
concept prompted = S::reads_prompts;

template <scorer S>
evidence score_with(const S& world, const typename S::speaker_model& speaker,
                    const typename S::prepared& attempt, workspace& scratch) {
  if constexpr (requires { world.score(speaker, attempt, scratch); })
    return world.score(speaker, attempt, scratch);
  else
    return world.score(speaker, attempt);
}

/// Runs the task, and says whether its input was usable. Training skips recordings that are not.
template <std::invocable Task>
bool succeeds(const Task& task) {
  try {
    task();
    return true;
  } catch (const unusable_input&) {
    return false;
  }
}

/// The task's result, or nothing if its input is unusable.
template <std::invocable Task>
std::optional<std::invoke_result_t<const Task&>> if_usable(const Task& task) {
  try {
    return task();
  } catch (const unusable_input&) {
    return std::nullopt;
  }
}

namespace detail {

/// Out of line, so that a scorer's own loops are not compiled for size along with a cold caller.
template <scorer S>
[[gnu::noinline]] S train_part(std::span<const utterance> background, const typename S::options& options,
                               const execution& context) {
  return S::train(background, options, context);
}

}  // namespace detail

}  // namespace sayso

// The one concept that every verifier, and every part of one, models.
#pragma once

#include <concepts>
#include <optional>
#include <span>

#include "sayso/core/execution.hpp"
#include "sayso/core/utterance.hpp"

namespace sayso {

/// What a scorer makes of an attempt. Higher is more like the claim.
struct evidence {
  double speaker = 0;
  std::optional<double> phrase{};  ///< only from scorers that check the words apart from the voice

  evidence() = default;
  evidence(double speaker_score, std::optional<double> phrase_score = {})
      : speaker(speaker_score), phrase(phrase_score) {}
};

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
template <class S>
concept scorer =
    std::default_initializable<typename S::options> &&
    requires(const S& world, std::span<const utterance> background, const typename S::options& options,
             const execution& context, const utterance& spoken, std::span<const typename S::prepared> takes,
             const typename S::speaker_model& speaker, const typename S::prepared& attempt) {
      { S::train(background, options, context) } -> std::same_as<S>;
      { world.prepare(spoken) } -> std::same_as<typename S::prepared>;
      { world.enrol(takes) } -> std::same_as<typename S::speaker_model>;
      { world.score(speaker, attempt) } -> std::convertible_to<evidence>;
    };

}  // namespace sayso

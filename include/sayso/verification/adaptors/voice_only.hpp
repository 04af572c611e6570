#pragma once

#include <span>

#include "sayso/verification/scorer.hpp"

namespace sayso {

/// A scorer without its phrase score, for a hybrid in which another part checks the words better.
template <scorer S>
struct voice_only {
  static constexpr bool reads_prompts = prompted<S>;
  using options = typename S::options;
  using prepared = typename S::prepared;
  using speaker_model = typename S::speaker_model;

  S inner;

  static voice_only train(std::span<const utterance> background, const options& settings = {},
                          const execution& context = {}) {
    return {S::train(background, settings, context)};
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const { return inner.prepare(spoken); }
  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const { return inner.enrol(takes); }

  [[nodiscard]] evidence score(const speaker_model& speaker, const prepared& attempt,
                               workspace& scratch) const {
    evidence scores = score_with(inner, speaker, attempt, scratch);
    scores.phrase.reset();
    return scores;
  }

  static void fields(auto& self, auto&& visit) { visit("inner", self.inner); }
};

}  // namespace sayso

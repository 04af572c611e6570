// The most accurate composition of the library's parts. docs/default-verifier.md explains it.
#pragma once

#include <span>
#include <vector>

#include "sayso/features/voice_front_end.hpp"
#include "sayso/fusion/fixed_weights.hpp"
#include "sayso/verification/adaptors/fused.hpp"
#include "sayso/verification/adaptors/normalised.hpp"
#include "sayso/verification/adaptors/word_by_word.hpp"
#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/scorers/phrase_scorer.hpp"
#include "sayso/verification/scorers/residual_dtw_scorer.hpp"
#include "sayso/verification/scorers/supervector_scorer.hpp"

namespace sayso {

using lpc_voice = voice_front_end<lpc_cepstra>;
using mel_voice = voice_front_end<mel_cepstra>;

using default_parts =
    fused<fixed_weights,  //
          normalised<residual_dtw_scorer<lpc_voice>, adaptive_s_norm>,
          normalised<supervector_scorer<lpc_voice>, adaptive_s_norm>,
          normalised<residual_dtw_scorer<mel_voice>, adaptive_s_norm>,
          normalised<supervector_scorer<mel_voice>, adaptive_s_norm>, phrase_scorer<lpc_voice>>;

/// `word_by_word<default_parts>`, whose options start from the default verifier's settings.
struct default_scorer : word_by_word<default_parts> {
  struct options : word_by_word<default_parts>::options {
    options() {
      // The formants, less the channel, carry over to another day and handset. The two finer spectra add the
      // pitch and the long-term colour of the voice, which are surer on one day than across days.
      const lpc_voice formants;
      const mel_voice harmonics({.framing = {.frame_ms = 40},
                                 .cepstra = {.count = 40, .filters = 56},
                                 .removal = channel_removal::none,
                                 .accelerations = false});
      const mel_voice colour({.cepstra = {.count = 30, .filters = 40},
                              .removal = channel_removal::none,
                              .accelerations = false});
      const std::vector<double> speeds{0.94, 1.06, 0.88, 1.12};
      scorer.parts = {{.scorer = {formants}, .cohort_speeds = speeds},
                      {.scorer = {.front_end = formants, .pairs = {.seed = 1}}, .cohort_speeds = speeds},
                      {.scorer = {harmonics}, .cohort_speeds = speeds},
                      {.scorer = {colour}, .cohort_speeds = speeds},
                      {.front_end = lpc_voice({.narrow_band = true, .below_peak_db = 36}),
                       .pairs = {.most_seconds = 400}}};
      scorer.fusion.weights = {0.3, 0.3, 0.2, 0.2, 0};
    }
  };

  static default_scorer train(std::span<const utterance> background, const options& settings = options(),
                              const execution& context = {}) {
    return {word_by_word::train(background, settings, context)};
  }
};

using default_verifier = basic_verifier<default_scorer>;

}  // namespace sayso

// The most accurate composition of the library's parts. docs/default-verifier.md explains it.
#pragma once

#include <string_view>

#include "sayso/features/accelerations.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/fusion/fixed_weights.hpp"
#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/fused.hpp"
#include "sayso/verification/normalised.hpp"
#include "sayso/verification/phrase_scorer.hpp"
#include "sayso/verification/residual_dtw_scorer.hpp"
#include "sayso/verification/supervector_scorer.hpp"
#include "sayso/verification/word_by_word.hpp"

namespace sayso {

/// The formants, with the channel taken out. They carry over to another day and handset.
using envelope_front_end = front_end<lpc_cepstra, mean_normalisation, deltas_and_accelerations>;

/// A finer spectrum that keeps the pitch harmonics and the long-term colour of the voice.
using detail_front_end = front_end<mel_cepstra, deltas>;

using default_parts = fused<fixed_weights,  //
                            normalised<residual_dtw_scorer<envelope_front_end>, adaptive_s_norm>,
                            normalised<supervector_scorer<envelope_front_end>, adaptive_s_norm>,
                            normalised<residual_dtw_scorer<detail_front_end>, adaptive_s_norm>,
                            normalised<supervector_scorer<detail_front_end>, adaptive_s_norm>,
                            phrase_scorer<envelope_front_end>>;

/// `word_by_word<default_parts>`, whose options start from the default verifier's settings.
struct default_scorer : word_by_word<default_parts> {
  struct options : word_by_word<default_parts>::options {
    options() {
      const endpointing_options speech_only{.above_floor_db = 8, .below_peak_db = 45, .keep_pauses = false};
      const envelope_front_end envelope({.endpointing = speech_only});
      const detail_front_end fine({.endpointing = speech_only, .cepstra = {.count = 30, .filters = 40}});
      const std::vector<double> speeds{0.94, 1.06, 0.88, 1.12};
      scorer.parts = {{.scorer = {envelope}, .cohort_speeds = speeds},
                      {.scorer = {envelope}, .cohort_speeds = speeds},
                      {.scorer = {fine}, .cohort_speeds = speeds},
                      {.scorer = {fine}, .cohort_speeds = speeds},
                      {envelope}};
      scorer.fusion.weights = {0.25, 0.25, 0.25, 0.25, 0};
    }
  };

  static default_scorer train(std::span<const utterance> background, const options& settings = options(),
                              const execution& context = {}) {
    return {word_by_word::train(background, settings, context)};
  }
};

using default_verifier = basic_verifier<default_scorer>;

}  // namespace sayso

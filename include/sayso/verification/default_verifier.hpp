// The most accurate composition of the library's parts. docs/default-verifier.md explains it.
#pragma once

#include <span>
#include <vector>

#include "sayso/features/either_cepstra.hpp"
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

using default_voice = voice_front_end<either_cepstra<lpc_cepstra, mel_cepstra>>;
using default_warping = normalised<residual_dtw_scorer<default_voice>, robust_s_norm>;
using default_supervector = normalised<supervector_scorer<default_voice>, robust_s_norm>;
using default_parts = fused<fixed_weights, default_warping, default_supervector, default_warping,
                            default_supervector, phrase_scorer<>>;

/// The parts word by word, with options that start from the default verifier's settings.
struct default_scorer : word_by_word<default_parts, default_voice> {
  struct options : word_by_word::options {
    [[gnu::cold]] options() {
      // The formants, less the channel, carry over to another day and handset. The two finer spectra add the
      // pitch and the long-term colour of the voice, which are surer on one day than across days.
      const default_voice formants({.wide_band_cepstra = lpc_cepstra{.count = 24, .order = 24}});
      const default_voice harmonics({.framing = {.frame_ms = 40},
                                     .cepstra = mel_cepstra{.count = 40, .filters = 56},
                                     .removal = channel_removal::none,
                                     .accelerations = false,
                                     .masking_db = 20});
      const default_voice colour({.cepstra = mel_cepstra{.count = 30, .filters = 40},
                                  .removal = channel_removal::none,
                                  .accelerations = false,
                                  .masking_db = 20});
      const std::vector<double> speeds{0.94, 1.06, 0.88, 1.12};
      scorer.parts = {{.scorer = {formants}, .cohort_speeds = speeds},
                      {.scorer = {{.front_end = formants, .pairs = {.seed = 1}}}, .cohort_speeds = speeds},
                      {.scorer = {harmonics}, .cohort_speeds = speeds},
                      {.scorer = {{colour}}, .cohort_speeds = speeds},
                      {}};
      scorer.fusion.weights = {0.3, 0.3, 0.2, 0.2, 0};
      // Words are found on masked frames, pauses included. Otherwise loud noise moves the cuts.
      front_end = default_voice({.cepstra = mel_cepstra{},
                                 .removal = channel_removal::mean_and_variance,
                                 .accelerations = false,
                                 .masking_db = 32,
                                 .below_peak_db = 100,
                                 .above_floor = 0});
    }
  };

  /// A template, so that a file that only loads a world does not compile its training.
  template <class Base = word_by_word>
  static default_scorer train(std::span<const utterance> background, const options& settings = options(),
                              const execution& context = {}) {
    return {Base::train(background, settings, context)};
  }
};

using default_verifier = basic_verifier<default_scorer>;

}  // namespace sayso

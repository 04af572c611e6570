#pragma once

#include <tuple>

#include "sayso/verification/default_verifier.hpp"

namespace sayso {

/// Settings for a world that holds parameters only, no takes, and is to meet phrases and channels that its
/// background lacks. The built-in world model is trained with these.
inline default_verifier::options built_in_options() {
  default_verifier::options settings;
  auto& [formant_warping, formant_vector, harmonics, colour, phrase] = settings.scorer.scorer.parts;
  for (auto* size : {&formant_warping.cohort_size, &formant_vector.cohort_size, &harmonics.cohort_size,
                     &colour.cohort_size, &phrase.classifier.most_phrases})
    *size = 0;
  formant_vector.scorer.nuisances = colour.scorer.nuisances = 0;  // they do not carry over to other phrases
  for (auto* pairs : {&formant_warping.scorer.pairs, &formant_vector.scorer.pairs, &harmonics.scorer.pairs,
                      &colour.scorer.pairs, &phrase.pairs})
    pairs->most_seconds = 4000;
  // With no cohort to take out what all speakers of a phrase share, two ways of treating the channel help.
  formant_warping.scorer.front_end = default_voice({.removal = channel_removal::mean_and_variance});
  formant_vector.scorer.front_end = default_voice({.removal = channel_removal::none});
  formant_warping.scorer.classes = formant_vector.scorer.classes = 128;
  settings.scorer.scorer.fusion.weights = {0.5, 0.35, 0.075, 0.075, 0};
  settings.held_out.altered_targets = augmentation_options{.lowest_snr_db = 15};
  settings.held_out.alike_impostors = true;
  settings.decision.lineage = "built-in";
  return settings;
}

}  // namespace sayso

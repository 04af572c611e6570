// DTW and feature selection with no speech: which channels of a motion sensor tell people apart?
#include <iostream>

#include "sayso/selection.hpp"
#include "support/synthetic_gestures.hpp"

int main() {
  const auto background = synthetic::gestures(0, 24, 4);  // utterances that hold frames x channels

  const sayso::dtw_matcher matcher{sayso::dtw_scorer<>::train(background)};
  const auto plan = sayso::speaker_independent_plan(background);
  const auto selection = sayso::select_subset(sayso::floating_forward{}, matcher, plan);
  const sayso::feature_subset channels = selection.chosen().subset;

  for (const auto& step : selection.steps)
    std::cout << "channels " << to_string(step.subset) << ": held-out EER "
              << 100 * step.held_out_equal_error_rate << "%\n";

  // DTW alone, on those channels, for two people who took no part in the selection.
  const auto aligner = sayso::dtw<>().with_subset(channels);
  const double same = aligner.distance(synthetic::gesture(50, 0), synthetic::gesture(50, 1)).normalised;
  const double other = aligner.distance(synthetic::gesture(50, 0), synthetic::gesture(51, 1)).normalised;
  std::cout << "chosen: " << to_string(channels) << "; same person " << same << ", another " << other << '\n';
  return channels == sayso::feature_subset{1, 4} && same < other ? 0 : 1;
}

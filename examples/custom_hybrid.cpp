// A scorer of your own, fused with a shipped verifier. The weights are fitted on held-out speakers.
#include <cmath>
#include <iostream>
#include <span>
#include <vector>

#include "sayso/verification/dtw_verifier.hpp"
#include "sayso/verification/hybrid_verifier.hpp"
#include "support/synthetic_voices.hpp"

/// Compares how bright two voices are: the log of the power in the samples' differences over that in the
/// samples.
struct brightness_scorer {
  struct options {};
  using prepared = double;
  using speaker_model = double;

  static brightness_scorer train(std::span<const sayso::utterance> /*background*/,
                                 const options& /*settings*/, const sayso::execution& /*context*/) {
    return {};
  }

  static prepared prepare(const sayso::utterance& spoken) {
    const sayso::audio* sound = spoken.speech.sound();
    sayso::require(sound != nullptr, "brightness needs audio, not features");
    double power = 0;
    double change = 0;
    for (std::size_t i = 1; i < sound->samples.size(); ++i) {
      power += std::pow(sound->samples[i], 2);
      change += std::pow(sound->samples[i] - sound->samples[i - 1], 2);
    }
    return std::log(change / power);
  }

  static speaker_model enrol(std::span<const prepared> takes) {
    double mean = 0;
    for (const double take : takes) mean += take / static_cast<double>(takes.size());
    return mean;
  }

  static double score(speaker_model speaker, prepared attempt) { return -std::abs(speaker - attempt); }
};

int main() {
  const std::vector<sayso::utterance> background = synthetic::background({"open sesame"});
  const synthetic::voice owner(1);
  const synthetic::voice stranger(5);

  using verifier = sayso::hybrid_verifier<sayso::logistic_fusion, sayso::dtw_verifier<>, brightness_scorer>;
  const auto world = verifier::train(background);
  const std::vector<double>& weights = world.inner().parameters().weights.weights;

  const auto alice =
      world.enrol({owner.say("open sesame", 0), owner.say("open sesame", 1), owner.say("open sesame", 2)});
  const sayso::verdict own = world.verify(alice, owner.say("open sesame", 3));
  const sayso::verdict other = world.verify(alice, stranger.say("open sesame"));
  std::cout << "weights: DTW " << weights[0] << ", brightness " << weights[1]
            << "\nowner: " << name_of(own.outcome) << ", stranger: " << name_of(other.outcome) << '\n';
  return own.accepted() && !other.accepted() ? 0 : 1;
}

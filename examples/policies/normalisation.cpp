// A new score normalisation policy: the margin over the attempt's best cohort score.
#include <iostream>

#include "sayso/verification/dtw_verifier.hpp"
#include "support/synthetic_voices.hpp"

struct margin_norm {
  static constexpr std::string_view name = "margin-norm";
  static constexpr bool uses_model_side = false;
  static constexpr bool uses_attempt_side = true;

  double operator()(double raw, sayso::cohort_scores /*model_side*/,
                    sayso::cohort_scores attempt_side) const {
    return raw - attempt_side.front().score;
  }
};

int main() {
  using verifier = sayso::dtw_verifier<sayso::weighted_euclidean, sayso::slanted_band, margin_norm>;
  const synthetic::voice owner(1);
  const synthetic::voice stranger(5);
  const std::vector<sayso::utterance> background = synthetic::background({"open sesame"});
  const std::vector takes{owner.say("open sesame", 0), owner.say("open sesame", 1),
                          owner.say("open sesame", 2)};

  const auto world = verifier::train(background);
  const auto alice = world.enrol(takes);
  const sayso::verdict own = world.verify(alice, owner.say("open sesame", 3));
  const sayso::verdict other = world.verify(alice, stranger.say("open sesame"));
  std::cout << "log-likelihood ratios: owner " << own.score << ", stranger " << other.score << '\n';
  return own.score > 0 && other.score < 0 ? 0 : 1;
}

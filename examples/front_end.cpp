// Composes a front end with a stage of one's own, and feeds it utterances found in a stream.
#include <cmath>
#include <cstddef>
#include <iostream>
#include <span>
#include <vector>

#include "sayso/features.hpp"
#include "sayso/signal/utterance_detector.hpp"
#include "support/synthetic_voices.hpp"

/// Scales c_n by sqrt(n), since the higher cepstra vary less.
struct lifter {
  static std::size_t dimension(std::size_t width) { return width; }

  sayso::matrix<float> operator()(sayso::matrix<float> cepstra) const {
    for (std::size_t t = 0; t < cepstra.shape(0); ++t)
      for (float n = 1; float& c : sayso::row_of(cepstra, t)) c *= std::sqrt(n++);
    return cepstra;
  }
};

int main() {
  using liftered = sayso::front_end<sayso::mel_cepstra, lifter, sayso::mean_normalisation, sayso::deltas>;
  const liftered front({.sample_rate_hz = 8000, .cepstra = {.count = 12, .low_hz = 300, .high_hz = 3400}});

  sayso::utterance_detector detector(front.sample_rate_hz());
  int heard = 0;
  const auto on_chunk = [&](std::span<const float> chunk) {
    for (const sayso::audio& utterance : detector.push(chunk)) {
      const sayso::matrix<float> features = front(utterance);
      std::cout << features.shape(0) << " frames of " << features.shape(1) << " features\n";
      ++heard;
    }
  };
  for (const char* phrase : {"open sesame", "close"}) {
    on_chunk(synthetic::voice(1).say(phrase).speech.sound()->samples);
    on_chunk(std::vector<float>(8000));
  }
  return heard == 2 && front.dimension() == 24 ? 0 : 1;
}

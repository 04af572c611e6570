// Counts the real recordings that the front end refuses, as they are and once degraded.
#include <cmath>
#include <cstdio>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "protocol_lists.hpp"
#include "sayso/features.hpp"
#include "sayso/io/resample.hpp"
#include "sayso/signal.hpp"

namespace {

using sayso::audio;

/// Prints "no speech + narrow band".
void count_refusals(const std::vector<audio>& sounds, const std::function<audio(const audio&)>& degrade) {
  int no_speech = 0;
  int narrow_band = 0;
  for (const audio& original : sounds) {
    const audio sound = degrade(original);
    try {
      sayso::mel_front_end{}.at_rate(sound.sample_rate_hz)(sayso::trim_to_speech(sound));
    } catch (const sayso::unusable_input& error) {
      ++(error.why() == sayso::reason::narrow_band ? narrow_band : no_speech);
    }
  }
  std::printf(" %d + %d |", no_speech, narrow_band);
}

audio upsampled_to_16_bits(const audio& sound) {
  audio wide = sayso::io::resample(sayso::io::resample(sound, 8000), 16'000);
  for (float& x : wide.samples) x = std::round(x * 32768) / 32768;
  return wide;
}

}  // namespace

int main() try {
  std::puts(
      "| List | Recordings | As they are | White noise, 10 dB | White noise, 5 dB | Upsampled from 8 kHz |");
  for (const std::string list : {"phone", "digit-words", "digit-strings", "commands", "an4"}) {
    std::vector<audio> sounds;
    for (const auto& entry : sayso::io::read_list(experiments::corpora_folder() / (list + ".tsv")))
      sounds.push_back(*sayso::io::load_utterance(entry).speech.sound());
    std::printf("| %s | %zu |", list.c_str(), sounds.size());
    count_refusals(sounds, std::identity{});
    sayso::random_source random(1);
    for (const double snr_db : {10, 5})
      count_refusals(sounds, [&](const audio& sound) {
        return sayso::with_noise(sound, {snr_db, 0}, random);
      });
    count_refusals(sounds, upsampled_to_16_bits);
    std::puts("");
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

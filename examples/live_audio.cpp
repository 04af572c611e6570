// Verifies each utterance in a stream of 16-bit mono samples, as it ends:
//   arecord -q -t raw -f S16_LE -r 16000 | live_audio alice.sayso 16000
#include <array>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <sayso/io/built_in_world.hpp>
#include <sayso/io/speaker_file.hpp>
#include <sayso/verification/listener.hpp>

void show(const std::vector<sayso::verdict>& verdicts) {
  for (const auto& verdict : verdicts)
    std::cout << name_of(verdict.outcome) << ' ' << verdict.score << std::endl;
}

int main(int argc, char** argv) try {
  sayso::require(argc == 3, "usage: live_audio SPEAKER_FILE SAMPLE_RATE_HZ < SAMPLES");
  const int rate = std::stoi(argv[2]);
  const auto world = sayso::io::built_in_world();
  const auto speaker = sayso::io::load_speaker(world, argv[1]);

  sayso::io::resampler to_model_rate(rate, world.sample_rate_hz());
  sayso::listener live(world, speaker);
  std::array<std::int16_t, 160> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), sizeof(chunk[0]), chunk.size(), stdin))
    show(live.push(to_model_rate.push(sayso::make_audio(std::span(chunk).first(count), rate).samples)));
  show(live.push(to_model_rate.finish()));
  show(live.finish());
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

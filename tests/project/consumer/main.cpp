// Calls into each library that sayso::io links.
#include <sayso/io.hpp>

int main() {
  namespace io = sayso::io;
  io::write_audio("take.wav", {std::vector<float>(1600, 0.5F), 16000});
  io::write_file("list.csv", "path,speaker\ntake.wav,alice\n");
  const auto take = io::load_utterance(io::read_list("list.csv").at(0), 8000);
  const auto copy = io::from_bytes<sayso::audio>(io::to_bytes(*take.speech.sound()));
  return copy.samples.size() == 800 ? 0 : 1;
}

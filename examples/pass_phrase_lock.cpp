// A pass-phrase lock.   Usage: pass_phrase_lock TAKE1 TAKE2 TAKE3 ATTEMPT
#include <iostream>
#include <sayso/io/audio_file.hpp>
#include <sayso/io/built_in_world.hpp>

int main(int argc, char** argv) try {
  sayso::require(argc == 5, "usage: pass_phrase_lock TAKE1 TAKE2 TAKE3 ATTEMPT");
  const auto world = sayso::io::built_in_world();
  const auto read = [&](const char* path) { return sayso::io::read_audio(path, {world.sample_rate_hz()}); };

  const auto owner = world.enrol(std::vector{read(argv[1]), read(argv[2]), read(argv[3])});
  const sayso::verdict verdict = world.verify(owner, read(argv[4]));

  std::cout << (verdict.accepted() ? "unlocked" : "locked") << ' ' << verdict.explanation << '\n';
  return verdict.accepted() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

// The default verifier with the built-in world: its model files, and each step from audio to verdict.
#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "sayso/io/built_in_world.hpp"
#include "sayso/io/model_file.hpp"
#include "support/sounds.hpp"

namespace {

using verifier = sayso::default_verifier;

/// Three takes and an attempt, each of about so many milliseconds.
struct claim {
  verifier world = sayso::io::built_in_world();
  std::vector<sayso::audio> takes;
  sayso::utterance attempt;
  verifier::speaker_model speaker;

  explicit claim(const benchmark::State& state) {
    const double seconds = static_cast<double>(state.range(0)) / 1000;
    for (const double pace : {0.9, 1.0, 1.1}) takes.push_back(support::syllables(seconds * pace));
    attempt = {support::with_hiss(support::syllables(seconds), 0.001)};
    speaker = world.enrol(takes);
  }
};

template <class Work>
void repeat(benchmark::State& state, const Work& work) {
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work());
}

template <class Model>
void time_loading(benchmark::State& state, const Model& model) {
  const std::string bytes = sayso::io::to_bytes(model);
  repeat(state, [&] { return sayso::io::from_bytes<Model>(bytes); });
  state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}

void built_in(benchmark::State& state) { repeat(state, sayso::io::built_in_world); }
void load_world(benchmark::State& state) { time_loading(state, sayso::io::built_in_world()); }
void load_speaker(benchmark::State& state) { time_loading(state, claim(state).speaker); }

void save_speaker(benchmark::State& state) {
  repeat(state, [given = claim(state)] { return sayso::io::to_bytes(given.speaker); });
}

void enrol(benchmark::State& state) {
  repeat(state, [given = claim(state)] { return given.world.enrol(given.takes); });
}

void prepare(benchmark::State& state) {
  repeat(state, [given = claim(state)] { return given.world.prepare(given.attempt); });
}

void score(benchmark::State& state) {
  const claim given(state);
  const auto attempt = given.world.prepare(given.attempt);
  sayso::workspace scratch;
  repeat(state, [&] { return given.world.verify(given.speaker, attempt, scratch); });
}

void lengths(benchmark::internal::Benchmark* cases) {
  cases->ArgName("ms")->Arg(500)->Arg(3000)->Arg(30'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(built_in)->Name("model/built_in_world")->Unit(benchmark::kMicrosecond);
BENCHMARK(load_world)->Name("model/load_world")->Unit(benchmark::kMicrosecond);
BENCHMARK(load_speaker)->Name("model/load_speaker")->Apply(lengths);
BENCHMARK(save_speaker)->Name("model/save_speaker")->Apply(lengths);
BENCHMARK(enrol)->Name("verifier/enrol")->Apply(lengths);
BENCHMARK(prepare)->Name("verifier/prepare")->Apply(lengths);
BENCHMARK(score)->Name("verifier/score")->Apply(lengths);

}  // namespace

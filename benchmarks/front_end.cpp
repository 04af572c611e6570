// The front end and the work on samples before it. `times_real_time` is seconds of audio a second.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <span>

#include "sayso/features.hpp"
#include "sayso/signal.hpp"
#include "support/sounds.hpp"

namespace front_end_benchmarks {

/// The arguments are the rate and the length in milliseconds.
template <class Work>
void time_on_speech(benchmark::State& state, const Work& work) {
  const auto sound =
      support::syllables(static_cast<double>(state.range(1)) / 1000, static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work(sound));
  state.counters["times_real_time"] = {sound.seconds(), benchmark::Counter::kIsIterationInvariantRate};
}

template <class FrontEnd>
void features(benchmark::State& state, const FrontEnd& settings) {
  const FrontEnd front = settings.at_rate(static_cast<int>(state.range(0)));
  time_on_speech(state, front);
}

template <class FrontEnd>
void construct(benchmark::State& state) {
  const typename FrontEnd::options options{.sample_rate_hz = static_cast<int>(state.range(0))};
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(FrontEnd(options));
}

void trim(benchmark::State& state) {
  time_on_speech(state, [](const sayso::audio& sound) { return sayso::trim_to_speech(sound); });
}

void detect(benchmark::State& state) {
  time_on_speech(state, [](const sayso::audio& sound) {
    sayso::utterance_detector detector(sound.sample_rate_hz);
    for (std::size_t first = 0; first + 160 <= sound.samples.size(); first += 160)
      detector.push(std::span(sound.samples).subspan(first, 160));
    return detector.finish();
  });
}

void augment(benchmark::State& state) {
  sayso::random_source random(1);
  time_on_speech(state, [&](const sayso::audio& sound) { return sayso::augmented(sound, random); });
}

void sizes(benchmark::internal::Benchmark* cases) {
  cases->ArgsProduct({{8'000, 16'000}, {500, 60'000}})->ArgNames({"hz", "ms"})->Unit(benchmark::kMicrosecond);
}

// The cepstra alone, on every frame: the work that other toolkits do.
const sayso::front_end<sayso::mel_cepstra> mfcc_alone({.endpointing = {.enabled = false},
                                                       .refuse_narrow_band = false});
const sayso::front_end<sayso::lpc_cepstra> lpc_alone({.endpointing = {.enabled = false},
                                                      .cepstra = {.count = 10, .order = 10},
                                                      .refuse_narrow_band = false});

BENCHMARK_CAPTURE(features, mfcc_alone, mfcc_alone)->Name("front_end/mfcc_alone")->Apply(sizes);
BENCHMARK_CAPTURE(features, lpc_alone, lpc_alone)->Name("front_end/lpc_alone")->Apply(sizes);
BENCHMARK_CAPTURE(features, mel, sayso::mel_front_end{})->Name("front_end/mel")->Apply(sizes);
BENCHMARK_CAPTURE(features, linear, sayso::linear_front_end{})->Name("front_end/linear")->Apply(sizes);
BENCHMARK_CAPTURE(features, lpc, sayso::lpc_front_end{})->Name("front_end/lpc")->Apply(sizes);
BENCHMARK(construct<sayso::mel_front_end>)->Name("front_end/construct_mel")->Arg(8'000)->Arg(16'000);
BENCHMARK(trim)->Name("signal/trim_to_speech")->Apply(sizes);
BENCHMARK(detect)->Name("signal/utterance_detector")->Apply(sizes);
BENCHMARK(augment)->Name("signal/augmented")->Apply(sizes);

}  // namespace front_end_benchmarks

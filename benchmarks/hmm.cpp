#include "sayso/hmm.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

#include "support/plain_gaussians.hpp"

namespace {

/// Ten words of 6 states x 16 Gaussians over 24 features, as in Li et al., and random frames.
struct word_work {
  sayso::word_models<> models;
  sayso::matrix<> frames;

  explicit word_work(const benchmark::State& state) {
    sayso::random_source random(1);
    for (int word = 0; word < 10; ++word) {
      std::vector<sayso::word_state<>> states(6);
      for (auto& each : states) each.mixture = support::random_mixture<float>(random, 16, 24);
      models.words.emplace(sayso::message(word), states);
    }
    frames = support::random_series(random, static_cast<std::size_t>(state.range(0)), 24);
  }
};

template <class Task>
void time_words(benchmark::State& state, const Task& task) {
  const word_work work(state);
  for ([[maybe_unused]] auto iteration : state) {
    auto result = task(work);
    benchmark::DoNotOptimize(result);
  }
  state.counters["frames_per_second"] = {static_cast<double>(state.range(0)),
                                         benchmark::Counter::kIsIterationInvariantRate};
}

void one_word(benchmark::State& state) {
  sayso::hmm_workspace<> scratch;
  time_words(state,
             [&](const word_work& work) { return work.models.at("0").log_likelihood(work.frames, scratch); });
}

void three_words(benchmark::State& state) {
  time_words(state,
             [](const word_work& work) { return sayso::force_align(work.models, work.frames, "3 1 4"); });
}

void word_loop(benchmark::State& state) {
  time_words(state, [](const word_work& work) { return sayso::recognise(work.models, work.frames); });
}

void baum_welch(benchmark::State& state) {
  sayso::hmm_workspace<> scratch;
  time_words(state, [&](const word_work& work) {
    sayso::word_statistics<> statistics;
    statistics.add(work.models, {work.frames, "3 1 4"}, sayso::state_assignment::baum_welch, scratch);
    return statistics.log_likelihood();
  });
}

void lengths(benchmark::internal::Benchmark* each) { each->ArgName("frames")->Arg(20)->Arg(300)->Arg(5000); }

BENCHMARK(one_word)->Name("hmm/viterbi")->Apply(lengths);
BENCHMARK(three_words)->Name("hmm/force_align")->Apply(lengths);
BENCHMARK(word_loop)->Name("hmm/recognise")->Apply(lengths);
BENCHMARK(baum_welch)->Name("hmm/baum_welch")->Apply(lengths);

}  // namespace

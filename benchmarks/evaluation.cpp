#include "sayso/evaluation.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

#include "support/random_scores.hpp"

namespace {

void count_scores(benchmark::State& state) { state.SetItemsProcessed(state.iterations() * state.range(0)); }

/// From unsorted scores, a tenth of them targets.
template <class Figure>
void evaluate_scores(benchmark::State& state, Figure figure) {
  sayso::random_source random(1);
  const auto tenth = static_cast<std::size_t>(state.range(0)) / 10;
  const auto targets = support::random_scores(random, tenth, 2);
  const auto impostors = support::random_scores(random, 9 * tenth, 0);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(figure({targets, impostors}));
  count_scores(state);
}

/// 1,000 replicates over 100 speakers.
void bootstrap_speakers(benchmark::State& state) {
  sayso::random_source random(1);
  const auto targets = static_cast<std::size_t>(state.range(0)) / 1000;
  std::vector<sayso::trial_scores> speakers(100);
  for (auto& speaker : speakers)
    speaker = {support::random_scores(random, targets, 2 + random.normal() / 2),
               support::random_scores(random, 9 * targets, 0)};
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(sayso::equal_error_rate_interval(speakers));
  count_scores(state);
}

void long_and_short_lists(benchmark::internal::Benchmark* family) {
  family->Arg(10'000)->Arg(10'000'000)->Unit(benchmark::kMillisecond);
}

double default_cost(const sayso::trial_scores& scores) { return sayso::minimum_detection_cost(scores); }

BENCHMARK_CAPTURE(evaluate_scores, eer, &sayso::equal_error_rate)
    ->Name("evaluation/eer")
    ->Apply(long_and_short_lists);
BENCHMARK_CAPTURE(evaluate_scores, cost, &default_cost)
    ->Name("evaluation/minimum_cost")
    ->Apply(long_and_short_lists);
BENCHMARK_CAPTURE(evaluate_scores, cllr, &sayso::minimum_cllr)
    ->Name("evaluation/minimum_cllr")
    ->Apply(long_and_short_lists);
BENCHMARK(bootstrap_speakers)->Name("evaluation/bootstrap")->Apply(long_and_short_lists);

}  // namespace

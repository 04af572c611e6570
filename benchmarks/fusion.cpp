#include "sayso/fusion.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>

#include "support/random_series.hpp"

namespace {

/// The weights of five parts, from trials of which a tenth are targets.
template <sayso::fusion_policy Fusion>
void fit(benchmark::State& state) {
  sayso::random_source random(1);
  const auto tenth = static_cast<std::size_t>(state.range(0)) / 10;
  auto targets = support::random_series<double>(random, tenth, 5);
  for (double& score : targets.storage()) score += 1;
  const auto others = support::random_series<double>(random, 9 * tenth, 5);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(Fusion{}.fit(targets, others));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(fit<sayso::lda_fusion>)->Name("fusion/lda")->Arg(1000)->Arg(100'000);
BENCHMARK(fit<sayso::logistic_fusion>)->Name("fusion/logistic")->Arg(1000)->Arg(100'000);

}  // namespace

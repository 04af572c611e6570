#include "sayso/discriminant.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <vector>

#include "support/random_series.hpp"

namespace {

/// One word of one speaker: five takes, against a background of 15 speakers with ten each.
template <sayso::covariance_policy Covariance>
void enrol(benchmark::State& state) {
  const auto size = static_cast<std::size_t>(state.range(0));
  sayso::random_source random(1);
  std::vector<sayso::matrix<double>> speakers(15);
  for (auto& takes : speakers) takes = support::random_series<double>(random, 10, size);
  const auto group = sayso::compensation_from(speakers);
  const auto impostors = sayso::moments_of(support::random_series<double>(random, 150, size));
  const auto takes = support::random_series<double>(random, 5, size);
  for ([[maybe_unused]] auto iteration : state) {
    auto line = sayso::fit_nda(sayso::moments_of(takes), impostors, Covariance{}, group);
    benchmark::DoNotOptimize(line);
  }
  state.counters["words_per_second"] = {1, benchmark::Counter::kIsIterationInvariantRate};
}

template <class... Covariance>
bool add() {
  (benchmark::RegisterBenchmark(sayso::message("nda/enrol/", Covariance::name).c_str(), enrol<Covariance>)
       ->ArgName("size")
       ->Arg(13)
       ->Arg(96),
   ...);
  return true;
}

const bool registered = add<sayso::within_class_scatter, sayso::unpooled_covariance, sayso::pooled_covariance,
                            sayso::ridge_covariance, sayso::diagonal_covariance, sayso::ledoit_wolf_shrinkage,
                            sayso::oas_shrinkage>();

}  // namespace

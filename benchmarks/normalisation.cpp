#include "sayso/normalisation.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "sayso/core/random.hpp"

namespace {

/// Three takes a speaker, the highest score first.
std::vector<sayso::cohort_score> random_side(sayso::random_source& random, std::size_t takes) {
  std::vector<sayso::cohort_score> side(takes);
  for (std::size_t i = 0; i < takes; ++i) side[i] = {random.normal(), static_cast<std::uint32_t>(i / 3)};
  std::ranges::sort(side, std::greater{}, &sayso::cohort_score::score);
  return side;
}

/// One trial, once the cohort has been scored.
template <sayso::normalisation_policy Norm>
void normalise(benchmark::State& state) {
  sayso::random_source random(1);
  const auto model_side = random_side(random, static_cast<std::size_t>(state.range(0)));
  const auto attempt_side = random_side(random, model_side.size());
  double raw = 2;
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(raw);
    benchmark::DoNotOptimize(Norm{}(raw, model_side, attempt_side));
  }
  state.SetItemsProcessed(state.iterations());
}

template <class... Norm>
bool add() {
  (benchmark::RegisterBenchmark(sayso::message("normalisation/", Norm::name).c_str(), normalise<Norm>)
       ->ArgName("cohort")
       ->Arg(17)
       ->Arg(150)
       ->Arg(1000),
   ...);
  return true;
}

const bool registered = add<sayso::z_norm, sayso::t_norm, sayso::s_norm, sayso::adaptive_s_norm,
                            sayso::robust_s_norm, sayso::cohort_norm>();

}  // namespace

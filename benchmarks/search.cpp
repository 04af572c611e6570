// Each search on a cheap objective: the search's own overhead, and how many subsets it asks for.
#include "sayso/search.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>

#include "support/rugged_objective.hpp"

namespace {

template <class Search>
void search_features(benchmark::State& state) {
  sayso::search_result result;
  for ([[maybe_unused]] auto iteration : state)
    result = sayso::search_subsets(Search{}, support::rugged_objective{},
                                   static_cast<std::size_t>(state.range(0)));
  const auto subsets = static_cast<double>(result.evaluations);
  state.counters["subsets"] = subsets;
  state.counters["subsets_per_second"] = {subsets, benchmark::Counter::kIsIterationInvariantRate};
}

BENCHMARK(search_features<sayso::sequential_forward>)->Name("search/forward")->Arg(20)->Arg(80);
BENCHMARK(search_features<sayso::sequential_backward>)->Name("search/backward")->Arg(20)->Arg(80);
BENCHMARK(search_features<sayso::plus_l_take_away_r>)->Name("search/plus_2_take_away_1")->Arg(20)->Arg(80);
BENCHMARK(search_features<sayso::floating_forward>)->Name("search/floating_forward")->Arg(20)->Arg(80);
BENCHMARK(search_features<sayso::floating_backward>)->Name("search/floating_backward")->Arg(20)->Arg(80);
BENCHMARK(search_features<sayso::exhaustive_search>)->Name("search/exhaustive")->Arg(13);

}  // namespace

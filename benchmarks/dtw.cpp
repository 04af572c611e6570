// DTW beside its yardsticks, then over sizes and precisions.
#include "sayso/dtw.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <string>
#include <vector>

#include "support/dtw_work.hpp"
#include "support/dtw_yardsticks.hpp"

namespace {

using sayso::message;
using support::add_benchmark;
using support::dtw_size;

void time_plain_loop(benchmark::State& state, const dtw_size& size) {
  const support::dtw_work<> work(size);
  support::time_cells(state, work.cells, [&] {
    for (const auto& other : work.others)
      benchmark::DoNotOptimize(
          support::plain_dtw(work.first.data(), other.data(), size.frames, other.shape(0), size.features));
  });
}

void time_limit(benchmark::State& state) {
  constexpr std::size_t cells = 1'000'000;
  float step = 1e-3F;
  support::time_cells(state, cells, [&] {
    benchmark::DoNotOptimize(step);
    benchmark::DoNotOptimize(support::subtract_and_fma(cells * dtw_size{}.features, step));
  });
}

/// From no features to all, always adding the one with the least total cost.
void time_forward_search(benchmark::State& state, const dtw_size& size) {
  const support::dtw_work<> work(size);
  const std::size_t candidates = size.features * (size.features + 1) / 2;
  support::time_cells(state, work.cells * static_cast<double>(candidates), [&] {
    const sayso::subset_distances<> pairs({{work.first, {work.others.begin(), work.others.end()}}});
    sayso::feature_subset chosen;
    std::vector<std::size_t> remaining = sayso::feature_subset::all(size.features).parameters();
    while (!remaining.empty()) {
      const sayso::matrix<double> costs = pairs.toggled(chosen, remaining);
      std::vector<double> totals(remaining.size());
      for (std::size_t k = 0; k < totals.size(); ++k)
        for (const double cost : sayso::row_of(costs, k)) totals[k] += cost;
      const auto best = remaining.begin() + (std::ranges::min_element(totals) - totals.begin());
      chosen = chosen.with(*best);
      remaining.erase(best);
    }
    benchmark::DoNotOptimize(chosen);
  });
}

/// The first step of a backward search.
void time_removals(benchmark::State& state, const dtw_size& size) {
  const support::dtw_work<> work(size);
  const sayso::subset_distances<> pairs({{work.first, {work.others.begin(), work.others.end()}}});
  const auto all = sayso::feature_subset::all(size.features);
  support::time_cells(state, work.cells * static_cast<double>(size.features),
                      [&] { benchmark::DoNotOptimize(pairs.toggled(all, all.parameters())); });
}

template <class T>
void add_sizes(const std::string& name) {
  const auto add = [&name](const std::string& what, const dtw_size& size) {
    add_benchmark(message(name, '/', what),
                  [=](benchmark::State& state) { support::time_unpacked<T>(state, sayso::dtw{}, size); });
  };
  for (const std::size_t features : {1U, 3U, 13U, 39U, 80U})
    for (const std::size_t count : {1U, 3U, 17U, 1000U})
      add(message("features:", features, "/count:", count),
          {.frames = 73, .features = features, .count = count, .length_spread = 0.3});
  for (const std::size_t frames : {20U, 150U, 1100U, 5000U})
    for (const std::size_t count : {1U, 17U})
      add(message("frames:", frames, "/count:", count), {.frames = frames, .features = 13, .count = count});
}

[[maybe_unused]] const bool registered = [] {
  const sayso::dtw warp;
  add_benchmark("dtw/limit", time_limit);
  support::add_dtw_benchmarks("dtw", warp);
  for (const std::size_t frames : {48U, 400U}) {
    const dtw_size size{.frames = frames};
    const dtw_size mixed{.frames = frames, .count = 200, .length_spread = 0.3};
    add_benchmark(message("dtw/scalar/", frames),
                  [=](benchmark::State& state) { time_plain_loop(state, size); });
    add_benchmark(message("dtw/path/", frames),
                  [=](benchmark::State& state) { support::time_path(state, warp, size); });
    add_benchmark(message("dtw/mixed/", frames),
                  [=](benchmark::State& state) { support::time_unpacked(state, warp, mixed); });
    add_benchmark(message("select/forward/", frames),
                  [=](benchmark::State& state) { time_forward_search(state, size); });
    add_benchmark(message("select/removals/", frames),
                  [=](benchmark::State& state) { time_removals(state, size); });
  }
  add_benchmark("dtw/path/12000", [=](benchmark::State& state) {
    support::time_path(state, warp, {.frames = 12'000, .count = 1});
  });
  add_sizes<float>("dtw/float");
  add_sizes<double>("dtw/double");
  return true;
}();

}  // namespace

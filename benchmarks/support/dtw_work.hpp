// Times any DTW composition, a user's own included:
//
//     support::add_dtw_benchmarks("dtw/mine", sayso::dtw<my_distance>{});
#pragma once

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sayso/dtw/dtw.hpp"
#include "support/random_series.hpp"

namespace support {

/// One series against `count` others.
struct dtw_size {
  std::size_t frames = 48;
  std::size_t features = 20;
  std::size_t count = 64;
  /// Lengths are log-normal about `frames`. Spoken words spread by about 0.3.
  double length_spread = 0;
};

template <class T = float>
struct dtw_work {
  sayso::matrix<T> first;
  std::vector<sayso::matrix<T>> others;
  std::vector<sayso::warp_cost> costs;
  sayso::workspace scratch;
  double cells = 0;

  explicit dtw_work(const dtw_size& size) : costs(size.count) {
    sayso::random_source random(1);
    first = random_series<T>(random, size.frames, size.features);
    for (std::size_t k = 0; k < size.count; ++k) {
      const double frames = static_cast<double>(size.frames) * std::exp(size.length_spread * random.normal());
      others.push_back(random_series<T>(random, static_cast<std::size_t>(std::ceil(frames)), size.features));
      cells += static_cast<double>(size.frames * others.back().shape(0));
    }
  }
};

/// Repeats a task that covers so many cells. A window's cells count as the whole table's.
void time_cells(benchmark::State& state, double cells, const auto& task) {
  for ([[maybe_unused]] auto iteration : state) {
    task();
    benchmark::ClobberMemory();
  }
  state.counters["cells_per_second"] = {cells, benchmark::Counter::kIsIterationInvariantRate};
}

/// One pair at a time.
template <class T = float>
void time_single(benchmark::State& state, const auto& warp, const dtw_size& size) {
  dtw_work<T> work(size);
  time_cells(state, work.cells, [&] {
    for (const auto& other : work.others)
      benchmark::DoNotOptimize(warp.distance(work.first, other, {.scratch = &work.scratch}));
  });
}

template <class T = float>
void time_path(benchmark::State& state, const auto& warp, const dtw_size& size) {
  dtw_work<T> work(size);
  sayso::alignment result;
  time_cells(state, work.cells, [&] {
    for (const auto& other : work.others) warp.align(work.first, other, result, {.scratch = &work.scratch});
  });
}

/// Against a set that was packed beforehand.
template <class T = float>
void time_batch(benchmark::State& state, const auto& warp, const dtw_size& size) {
  dtw_work<T> work(size);
  const auto set = warp.pack(work.others);
  time_cells(state, work.cells,
             [&] { warp.distances(work.first, set, work.costs, {.scratch = &work.scratch}); });
}

/// Against plain matrices, so that checking, sorting and packing them is timed too.
template <class T = float>
void time_unpacked(benchmark::State& state, const auto& warp, const dtw_size& size) {
  dtw_work<T> work(size);
  time_cells(state, work.cells,
             [&] { warp.distances(work.first, work.others, work.costs, {.scratch = &work.scratch}); });
}

inline void add_benchmark(const std::string& name, std::function<void(benchmark::State&)> body) {
  benchmark::RegisterBenchmark(name.c_str(), std::move(body));
}

/// NAME/single/FRAMES and NAME/batch/FRAMES, at 48 and 400 frames of 20 features.
void add_dtw_benchmarks(const std::string& name, const auto& warp) {
  for (const std::size_t frames : {48U, 400U}) {
    add_benchmark(sayso::message(name, "/single/", frames),
                  [=](benchmark::State& state) { time_single(state, warp, {.frames = frames}); });
    add_benchmark(sayso::message(name, "/batch/", frames),
                  [=](benchmark::State& state) { time_batch(state, warp, {.frames = frames}); });
  }
}

}  // namespace support

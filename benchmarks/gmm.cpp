#include "sayso/gmm.hpp"

#include <benchmark/benchmark.h>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "support/random_series.hpp"

namespace {

struct mixture_size {
  std::size_t components = 96;
  std::size_t features = 24;
  std::size_t frames = 20'000;
};

template <class T>
struct mixture_work {
  sayso::matrix<T> frames;
  sayso::gaussian_mixture<T> mixture;

  explicit mixture_work(const mixture_size& size) {
    sayso::random_source random(1);
    frames = support::random_series<T>(random, size.frames, size.features);
    mixture = sayso::train_mixture(
        support::random_series<T>(random, 20 * size.components, size.features),
        {.components = size.components, .iterations = 2, .start = sayso::mixture_start::random_frames});
  }
};

void count_frames(benchmark::State& state, const mixture_size& size) {
  state.counters["frames_per_second"] = {static_cast<double>(size.frames),
                                         benchmark::Counter::kIsIterationInvariantRate};
}

template <class T>
void likelihood(benchmark::State& state, const mixture_size& size) {
  const mixture_work<T> work(size);
  std::vector<T> results(size.frames);
  sayso::mixture_workspace<T> scratch;
  for ([[maybe_unused]] auto iteration : state) {
    work.mixture.log_likelihoods(work.frames, results, scratch);
    benchmark::DoNotOptimize(results.data());
    benchmark::ClobberMemory();
  }
  count_frames(state, size);
}

/// One E step and one M step.
template <class T>
void em(benchmark::State& state, const mixture_size& size) {
  const mixture_work<T> work(size);
  const sayso::training_frames<T> data(std::span(&work.frames, 1));
  const auto floors = sayso::variance_floors(data.single_gaussian(), 0.01);
  for ([[maybe_unused]] auto iteration : state) {
    auto next = sayso::maximise(work.mixture, data.statistics(work.mixture), floors);
    benchmark::DoNotOptimize(next);
  }
  count_frames(state, size);
}

template <class T>
void add(const std::string& suffix, const mixture_size& size) {
  benchmark::RegisterBenchmark(("gmm/likelihood" + suffix).c_str(), likelihood<T>, size);
  benchmark::RegisterBenchmark(("gmm/em" + suffix).c_str(), em<T>, size);
}

const bool registered = [] {
  add<float>("", {});
  add<double>("/double", {});
  for (const mixture_size size :
       {mixture_size{1, 1, 5000}, {3, 3, 20}, {17, 13, 300}, {64, 39, 100}, {512, 80, 5000}})
    add<float>(
        sayso::message("/components:", size.components, "/features:", size.features, "/frames:", size.frames),
        size);
  return true;
}();

}  // namespace

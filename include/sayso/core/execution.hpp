// Where long work runs, and who hears of its progress.
#pragma once

#include <concepts>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "sayso/core/errors.hpp"

namespace sayso {

struct progress {
  std::string_view stage;
  std::size_t done = 0;
  std::size_t total = 0;
};

/// Calls task(0) ... task(count - 1), in any order and on any threads, and returns when all are done.
/// A task may call the executor again. Tasks do not throw.
using executor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// The default is sequential and silent. Results never depend on the executor.
struct execution {
  executor run{};
  /// Called by one thread at a time. Returning false cancels the work, which throws `cancelled`.
  std::function<bool(const progress&)> on_progress{};

  /// The same executor with no progress reports, for the inner loops of a stage that reports its own.
  [[nodiscard]] execution silent() const { return {.run = run}; }

  void report(const progress& state) const {
    if (on_progress && !on_progress(state)) throw cancelled();
  }

  /// Runs task(i) for every i below `count`. If tasks throw, the exception of the lowest i is rethrown.
  template <std::invocable<std::size_t> Task>
  void for_each(std::string_view stage, std::size_t count, const Task& task) const {
    run_tasks(stage, count, &task,
              [](const void* erased, std::size_t index) { (*static_cast<const Task*>(erased))(index); });
  }

  /// task(0) ... task(count - 1), in that order.
  template <std::invocable<std::size_t> Task>
  auto map(std::string_view stage, std::size_t count, const Task& task) const {
    using result = std::invoke_result_t<const Task&, std::size_t>;
    // Threads cannot share a vector<bool>.
    if constexpr (std::is_default_constructible_v<result> && std::is_move_assignable_v<result> &&
                  !std::same_as<result, bool>) {
      std::vector<result> results(count);
      for_each(stage, count, [&](std::size_t index) { results[index] = task(index); });
      return results;
    } else {
      std::vector<std::optional<result>> slots(count);
      for_each(stage, count, [&](std::size_t index) { slots[index].emplace(task(index)); });
      std::vector<result> results;
      results.reserve(count);
      for (auto& slot : slots) results.push_back(std::move(*slot));
      return results;
    }
  }

 private:
  /// A std::function for each kind of task would be slow to compile.
  void run_tasks(std::string_view stage, std::size_t count, const void* task,
                 void (*call)(const void*, std::size_t)) const {
    std::mutex mutex;
    std::size_t done = 0;
    std::size_t first_failed = count;
    std::exception_ptr failure;
    const auto guarded = [&](std::size_t index) {
      if (const std::lock_guard lock(mutex); index > first_failed) return;
      try {
        call(task, index);
        const std::lock_guard lock(mutex);
        if (!failure) report({stage, ++done, count});
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (index < first_failed) {
          first_failed = index;
          failure = std::current_exception();
        }
      }
    };
    if (run && count > 1)
      run(count, guarded);
    else
      for (std::size_t index = 0; index < count && !failure; ++index) guarded(index);
    if (failure) std::rethrow_exception(failure);
  }
};

}  // namespace sayso

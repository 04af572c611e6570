// An executor on oneTBB. No roll-up header includes this one, since it needs TBB::tbb linked.
#pragma once

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <cstddef>
#include <memory>

#include "sayso/core/execution.hpp"

namespace sayso {

/// Runs tasks on up to `threads` threads; 0 means one for every core that the process may use.
inline executor tbb_executor(int threads = 0) {
  require(threads >= 0, "the number of threads cannot be negative: ", threads);
  auto arena = std::make_shared<tbb::task_arena>(threads == 0 ? int{tbb::task_arena::automatic} : threads);
  return [arena](std::size_t count, const std::function<void(std::size_t)>& task) {
    arena->execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  };
}

}  // namespace sayso

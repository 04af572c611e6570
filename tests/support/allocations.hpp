// Counts heap allocations by standing in for glibc's functions. Include it in one unit of a program.
#pragma once

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdlib>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SAYSO_COUNTS_ALLOCATIONS

namespace support {

inline std::atomic<std::size_t> allocations_so_far;

std::size_t allocations_in(const auto& task) {
  const std::size_t before = allocations_so_far;
  task();
  return allocations_so_far - before;
}

}  // namespace support

// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++support::allocations_so_far;
  return __libc_malloc(size);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
  ++support::allocations_so_far;
  *result = __libc_memalign(alignment, size);
  return *result == nullptr ? ENOMEM : 0;
}
}
// NOLINTEND(misc-definitions-in-headers)
#endif

// Numbers in files, in a stated byte order whatever the processor's.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

namespace sayso::io::detail {

/// Copies `count` numbers of `width` bytes between the processor's byte order and `order`.
inline void copy_numbers(const void* from, void* to, std::size_t count, std::size_t width,
                         std::endian order) {
  if (count == 0) return;
  auto* const bytes = static_cast<char*>(std::memcpy(to, from, count * width));
  if (order != std::endian::native)
    for (std::size_t i = 0; i < count; ++i) std::reverse(bytes + i * width, bytes + (i + 1) * width);
}

/// The caller has checked that the bytes are there.
template <class T>
T number_at(std::string_view bytes, std::size_t offset, std::endian order = std::endian::little) {
  T value{};
  copy_numbers(bytes.data() + offset, &value, 1, sizeof(T), order);
  return value;
}

template <class T>
void append_little_endian(std::string& bytes, const T* values, std::size_t count = 1) {
  const std::size_t offset = bytes.size();
  bytes.resize(offset + count * sizeof(T));
  copy_numbers(values, bytes.data() + offset, count, sizeof(T), std::endian::little);
}

}  // namespace sayso::io::detail

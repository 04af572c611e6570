// Positions in a list. Sorting them, in place of the items, lets one compiled sort serve every type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace sayso::detail {

using positions = std::vector<std::size_t>;

/// The implicit conversion checks the range concepts afresh for each T, which takes as long as a sort.
template <class T>
std::span<const T> span_of(const std::vector<T>& items) {
  return {items.data(), items.size()};
}

/// 0 ... count - 1
inline positions first_positions(std::size_t count) {
  positions all(count);
  std::iota(all.data(), all.data() + count, std::size_t{0});
  return all;
}

/// The positions of the keys from the least to the greatest. Equal keys keep their order. None may be NaN.
[[gnu::noinline]] inline positions rising_order(std::span<const double> keys) {
  positions order = first_positions(keys.size());
  std::sort(order.data(), order.data() + order.size(), [key = keys.data()](std::size_t a, std::size_t b) {
    return key[a] < key[b] || (key[a] == key[b] && a < b);
  });
  return order;
}

}  // namespace sayso::detail

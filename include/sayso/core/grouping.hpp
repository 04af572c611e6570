// Sorting and grouping by position. Every sort or map of a new type takes a tenth of a second to compile, so
// bookkeeping that is not worth one of its own shares these.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "sayso/core/random.hpp"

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

/// The positions at which each key stands.
using positions_by_key = std::map<std::string, positions>;

using counts_by_key = std::map<std::string, std::size_t, std::less<>>;

/// The groups, in a seeded random order.
[[gnu::cold]] inline std::vector<positions> shuffled(const positions_by_key& by_key, random_source& random) {
  std::vector<positions> groups(by_key.size());
  for (std::size_t next = 0; const auto& [key, group] : by_key) groups[next++] = group;
  random.shuffle(groups);
  return groups;
}

/// One key that sorts as the pair would.
inline std::string joint_key(const std::string& first, const std::string& second) {
  return first + '\0' + second;
}

}  // namespace sayso::detail

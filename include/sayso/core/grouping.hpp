// Sorting and grouping by position. Every sort or map of a new type takes a tenth of a second to compile, so
// bookkeeping that is not worth one of its own shares these.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace sayso::detail {

using positions = std::vector<std::size_t>;

/// The positions of the keys from the least to the greatest. Equal keys keep their order. None may be NaN.
inline positions rising_order(std::span<const double> keys) {
  positions order(keys.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.data(), order.data() + order.size(), [key = keys.data()](std::size_t a, std::size_t b) {
    return key[a] < key[b] || (key[a] == key[b] && a < b);
  });
  return order;
}

/// The positions at which each key stands.
using positions_by_key = std::map<std::string, positions>;

/// One key that sorts as the pair would.
inline std::string joint_key(const std::string& first, const std::string& second) {
  return first + '\0' + second;
}

}  // namespace sayso::detail

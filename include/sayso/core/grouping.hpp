// Grouping by key. Every map of a new type takes a tenth of a second to compile, so bookkeeping that is not
// worth one of its own shares these.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sayso/core/positions.hpp"
#include "sayso/core/random.hpp"

namespace sayso::detail {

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

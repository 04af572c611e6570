#pragma once

#include <concepts>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "sayso/core/errors.hpp"

namespace cli {

/// Speakers or attempts that trials share: each is made once, and dropped after its last expected use.
template <std::totally_ordered Key>
class trial_cache {
 public:
  struct entry {
    std::shared_ptr<const void> value;
    std::optional<sayso::unusable_input> error;
    std::size_t uses_left = 0;  // stays 0 if uses were not counted, and then the entry is kept
    bool requested = false;
  };
  using handle = typename std::map<Key, entry>::iterator;
  using handles = std::vector<handle>;

  void expect(const Key& key) { ++entries_[key].uses_left; }

  /// An entry that is requested for the first time is added to `unfilled`.
  handle request(const Key& key, handles& unfilled) {
    const handle found = entries_.try_emplace(key).first;
    if (!std::exchange(found->second.requested, true)) unfilled.push_back(found);
    return found;
  }

  template <std::invocable<const Key&> Make>
  static void fill(handle requested, const Make& make) {
    try {
      requested->second.value = make(requested->first);
    } catch (const sayso::unusable_input& error) {
      requested->second.error = error;
    }
  }

  void release(handle used) {
    if (used->second.uses_left > 0 && --used->second.uses_left == 0) entries_.erase(used);
  }

 private:
  std::map<Key, entry> entries_;
};

}  // namespace cli

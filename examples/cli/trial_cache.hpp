#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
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
    std::size_t expected = 0;  // stays 0 if uses were not counted, and then the entry is kept
    std::size_t requested = 0;
    std::size_t released = 0;
  };
  using handle = typename std::map<Key, entry>::iterator;
  using handles = std::vector<handle>;

  void expect(const Key& key) { ++entries_[key].expected; }

  /// An entry that is requested for the first time is added to `unfilled`.
  handle request(const Key& key, handles& unfilled) {
    const handle found = entries_.try_emplace(key).first;
    if (found->second.requested++ == 0) unfilled.push_back(found);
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
    entry& uses = used->second;
    // A list that grows while it is read has more uses than were expected.
    if (++uses.released == std::max(uses.expected, uses.requested) && uses.expected > 0) entries_.erase(used);
  }

 private:
  std::map<Key, entry> entries_;
};

}  // namespace cli

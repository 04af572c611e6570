#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "sayso/core/execution.hpp"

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

  void expect(const Key& key) { ++entries_[key].uses_left; }

  /// The entry is filled by the next `make_requested`.
  handle request(const Key& key) {
    const handle found = entries_.try_emplace(key).first;
    if (!std::exchange(found->second.requested, true)) waiting_.push_back(found);
    return found;
  }

  [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }

  /// Gives back the entries that it made.
  template <std::invocable<const Key&> Make>
  std::vector<handle> make_requested(const sayso::execution& context, const Make& make) {
    context.for_each("", waiting_.size(), [&](std::size_t i) {
      auto& [key, made] = *waiting_[i];
      try {
        made.value = make(key);
      } catch (const sayso::unusable_input& error) {
        made.error = error;
      }
    });
    return std::exchange(waiting_, {});
  }

  void release(handle used) {
    if (used->second.uses_left > 0 && --used->second.uses_left == 0) entries_.erase(used);
  }

 private:
  std::map<Key, entry> entries_;
  std::vector<handle> waiting_;
};

}  // namespace cli

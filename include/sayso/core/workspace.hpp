#pragma once

#include <concepts>
#include <memory>
#include <typeinfo>
#include <utility>

namespace sayso {

/// Scratch memory that one thread reuses between calls, so that scoring stops allocating once it is warm.
/// It holds one object of each type asked of it, which lets any composition of scorers share it.
class workspace {
 public:
  workspace() = default;
  workspace(workspace&&) = default;
  workspace& operator=(workspace&&) = default;

  template <std::default_initializable Scratch>
  Scratch& get() {
    for (entry* each = first_.get(); each != nullptr; each = each->next.get())
      if (typeid(*each) == typeid(holder<Scratch>)) return static_cast<holder<Scratch>*>(each)->object;
    auto* const added = new holder<Scratch>();
    added->next = std::move(first_);
    first_.reset(added);
    return added->object;
  }

 private:
  struct entry {
    virtual ~entry() = default;
    std::unique_ptr<entry> next;
  };

  template <class Scratch>
  struct holder final : entry {
    Scratch object;
  };

  std::unique_ptr<entry> first_;
};

}  // namespace sayso

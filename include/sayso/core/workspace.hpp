#pragma once

#include <concepts>
#include <memory>
#include <typeindex>
#include <utility>
#include <vector>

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
    for (const auto& [type, object] : objects_)
      if (type == typeid(Scratch)) return *static_cast<Scratch*>(object.get());
    return *static_cast<Scratch*>(
        objects_.emplace_back(typeid(Scratch), std::make_shared<Scratch>()).second.get());
  }

 private:
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> objects_;
};

}  // namespace sayso

#pragma once

#include <concepts>
#include <memory>
#include <utility>

namespace sayso {
namespace detail {

/// Shared ownership of an object of any type. Its members stay out of line, and so are compiled once.
class shared_object {
 public:
  [[gnu::noinline]] shared_object(const void* object, void (*destroy)(const void*))
      : owner_(object, destroy) {}
  [[gnu::noinline]] shared_object(const shared_object&) noexcept = default;
  [[gnu::noinline]] shared_object& operator=(const shared_object&) noexcept = default;
  [[gnu::noinline]] ~shared_object() = default;

  [[nodiscard]] const void* get() const { return owner_.get(); }

 private:
  std::shared_ptr<const void> owner_;
};

}  // namespace detail

/// A value that never changes, so that its copies can share it. It is never null, and is stored as a T. A
/// model that keeps its parts in one is quick to copy, and no code is compiled to copy or move those parts.
template <class T>
class frozen {
 public:
  frozen()
    requires std::default_initializable<T>
      : frozen(std::in_place) {}
  explicit frozen(T value) : frozen(std::in_place, std::move(value)) {}

  /// Holds T(arguments...).
  template <class... Arguments>
  explicit frozen(std::in_place_t /*tag*/, Arguments&&... arguments)
      : object_(new T(std::forward<Arguments>(arguments)...), destroy) {}

  const T& operator*() const { return *operator->(); }
  const T* operator->() const { return static_cast<const T*>(object_.get()); }
  [[nodiscard]] const T& parameters() const { return **this; }

 private:
  [[gnu::cold]] static void destroy(const void* object) { delete static_cast<const T*>(object); }

  detail::shared_object object_;
};

}  // namespace sayso

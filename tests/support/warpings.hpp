#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <tuple>

#include "sayso/warping.hpp"

namespace support {

using shipped_patterns = std::tuple<sayso::symmetric1, sayso::symmetric2, sayso::asymmetric, sayso::itakura,
                                    sayso::symmetric_p05, sayso::symmetric_p1, sayso::symmetric_p2,
                                    sayso::asymmetric_p05, sayso::asymmetric_p1, sayso::asymmetric_p2>;

/// Any window in one type, so that the kernels are compiled once for each pattern.
struct any_window {
  static constexpr std::string_view name = "any";
  std::function<sayso::frame_range(std::ptrdiff_t, std::ptrdiff_t, std::ptrdiff_t)> allowed =
      sayso::no_window::allowed;

  any_window() = default;
  template <class Window>
  explicit any_window(const Window& window)
      : allowed([window](std::ptrdiff_t i, std::ptrdiff_t n, std::ptrdiff_t m) {
          return window.allowed(i, n, m);
        }) {}
};

}  // namespace support

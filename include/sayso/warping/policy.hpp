// A warping is a step pattern, a window and the freedom of the four ends.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

#include "sayso/warping/step_patterns.hpp"
#include "sayso/warping/windows.hpp"

namespace sayso {

/// How many frames a path may leave out at each end of each series. It starts on the first frame of at least
/// one series, and stops on the last frame of at least one.
struct relaxed_ends {
  static constexpr std::size_t any = max_series_frames;

  std::size_t a_begin = 0;
  std::size_t a_end = 0;
  std::size_t b_begin = 0;
  std::size_t b_end = 0;

  static void fields(auto& self, auto&& visit) {
    visit("a_begin", self.a_begin);
    visit("a_end", self.a_end);
    visit("b_begin", self.b_begin);
    visit("b_end", self.b_end);
  }
};

/// All of a, anywhere within b.
inline constexpr relaxed_ends subsequence{.b_begin = relaxed_ends::any, .b_end = relaxed_ends::any};

template <step_pattern Steps = symmetric2, warping_window Window = no_window>
struct warping {
  static constexpr std::string_view name = "warping";
  using pattern_type = Steps;
  using window_type = Window;

  Window window{};
  relaxed_ends ends{};
  Steps pattern{};

  static void fields(auto& self, auto&& visit) {
    visit("window", self.window);
    visit("ends", self.ends);
    visit("pattern", self.pattern);
  }
};

template <class Steps, class Window>
warping<Steps, Window> as_warping(const warping<Steps, Window>& whole) {
  return whole;
}

template <step_pattern Steps>
warping<Steps> as_warping(const Steps& /*pattern*/) {
  return {};
}

template <warping_window Window>
warping<symmetric2, Window> as_warping(const Window& window) {
  return {.window = window};
}

/// | Type                     | Steps        | Window      | Ends     |
/// |--------------------------|--------------|-------------|----------|
/// | a `step_pattern`         | its own      | `no_window` | fixed    |
/// | a `warping_window`       | `symmetric2` | itself      | fixed    |
/// | `warping<Steps, Window>` | `Steps`      | `.window`   | `.ends`  |
template <class W>
concept warping_policy = step_pattern<W> || warping_window<W> ||
                         std::same_as<W, warping<typename W::pattern_type, typename W::window_type>>;

/// Throws if a setting of the window is out of range.
template <warping_policy Warping>
Warping checked(const Warping& rule) {
  if constexpr (requires { as_warping(rule).window.check(); }) as_warping(rule).window.check();
  return rule;
}

}  // namespace sayso

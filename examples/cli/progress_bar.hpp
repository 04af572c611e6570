#pragma once

#include <unistd.h>

#include <chrono>
#include <cstddef>
#include <iostream>
#include <string>
#include <string_view>

#include "sayso/core/execution.hpp"

namespace cli {

/// Draws on standard error if that is a terminal, ten times a second, and leaves the line clean after each
/// stage.
class progress_bar {
 public:
  static std::string_view erase_line() { return isatty(STDERR_FILENO) != 0 ? "\r\033[K" : ""; }

  bool operator()(const sayso::progress& state) {
    if (!on_terminal_) return true;
    if (state.done == state.total) {
      std::cerr << erase_line();
    } else if (clock::now() >= next_draw_) {
      next_draw_ = clock::now() + interval;
      std::cerr << sayso::message(erase_line(), state.stage, ' ', state.total == 0 ? "" : bar(state),
                                  state.done, state.total == 0 ? "" : sayso::message('/', state.total));
    }
    return true;
  }

 private:
  using clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{100};

  static std::string bar(const sayso::progress& state) {
    constexpr std::size_t width = 30;
    std::string cells(width * state.done / state.total, '#');
    cells.resize(width, '.');
    return '[' + cells + "] ";
  }

  bool on_terminal_ = !erase_line().empty();
  clock::time_point next_draw_ = clock::now() + interval;
};

}  // namespace cli

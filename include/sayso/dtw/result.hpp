#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace sayso {

enum class warp_outcome {
  no_path,    ///< the steps and the window allow no alignment of these lengths
  abandoned,  ///< no alignment is within `abandon_above`
  found,
};

/// Both costs are infinite unless a path was found.
struct warp_cost {
  /// The weighted sum of the frame costs on the path. Its first cell has weight 1.
  double raw = std::numeric_limits<double>::infinity();
  /// `raw` over the step pattern's `normaliser`: comparable between lengths.
  double normalised = std::numeric_limits<double>::infinity();
  warp_outcome outcome = warp_outcome::no_path;

  [[nodiscard]] bool found() const { return outcome == warp_outcome::found; }

  friend bool operator==(const warp_cost&, const warp_cost&) = default;
};

struct frame_pair {
  std::size_t a = 0;
  std::size_t b = 0;

  friend bool operator==(const frame_pair&, const frame_pair&) = default;
};

struct alignment {
  warp_cost cost;
  std::vector<frame_pair> path;  ///< every cell that was paid for, in order; empty unless found
};

}  // namespace sayso

// Windows: which frames j of b (m frames) may meet frame i of a (n frames), counting from 0.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string_view>

#include "sayso/core/errors.hpp"
#include "sayso/core/stored.hpp"

namespace sayso {

/// The longest series that is warped.
inline constexpr std::size_t max_series_frames = 100'000;

/// Frames [begin, end). A window's range may be empty, or reach past either end of the series.
struct frame_range {
  std::ptrdiff_t begin = 0;
  std::ptrdiff_t end = 0;
};

/// | Expression           | Result        | Meaning                                       |
/// |----------------------|---------------|-----------------------------------------------|
/// | `W::name`            | string_view   | stored in model files                         |
/// | `w.allowed(i, n, m)` | `frame_range` | the frames of b that may meet frame i of a    |
/// | `w.check()`          |               | optional: throws if a setting is out of range |
/// | `W::symmetric`       | bool          | optional: it is the same for (b, a) as (a, b) |
template <class W>
concept warping_window = std::copyable<W> && has_name<W> && requires(const W& window, std::ptrdiff_t frames) {
  { window.allowed(frames, frames, frames) } -> std::same_as<frame_range>;
};

struct no_window {
  static constexpr std::string_view name = "no-window";
  static constexpr bool symmetric = true;

  static frame_range allowed(std::ptrdiff_t /*i*/, std::ptrdiff_t /*n*/, std::ptrdiff_t m) { return {0, m}; }
};

/// |i - j| <= radius. Leaves no path if the lengths differ by more than the radius.
struct sakoe_chiba_band {
  static constexpr std::string_view name = "sakoe-chiba-band";
  static constexpr bool symmetric = true;

  std::size_t radius_frames = 32;

  [[nodiscard]] frame_range allowed(std::ptrdiff_t i, std::ptrdiff_t /*n*/, std::ptrdiff_t /*m*/) const {
    const auto radius = static_cast<std::ptrdiff_t>(std::min(radius_frames, max_series_frames));
    return {i - radius, i + radius + 1};
  }

  static void fields(auto& self, auto&& visit) { visit("radius_frames", self.radius_frames); }
};

/// A band about the line from corner to corner: |i (m-1) - j (n-1)| <= radius max(n-1, m-1). The radius is
/// in frames of the shorter series: `fraction` of them, and at least `minimum_frames`. The band is connected
/// for any two lengths, and the same for (a, b) as for (b, a).
struct slanted_band {
  static constexpr std::string_view name = "slanted-band";
  static constexpr bool symmetric = true;

  double fraction = 0.25;
  std::size_t minimum_frames = 16;

  void check() const {
    require(fraction >= 0 && fraction <= 1, "a slanted band's fraction is from 0 to 1, not ", fraction);
    require(minimum_frames >= 1, "a slanted band's minimum_frames must be at least 1");
  }

  [[nodiscard]] frame_range allowed(std::ptrdiff_t i, std::ptrdiff_t n, std::ptrdiff_t m) const {
    if (n == 1) return {0, m};
    const auto radius = std::max(static_cast<std::ptrdiff_t>(std::min(minimum_frames, max_series_frames)),
                                 static_cast<std::ptrdiff_t>(fraction * static_cast<double>(std::min(n, m))));
    const std::ptrdiff_t centre = i * (m - 1);
    const std::ptrdiff_t reach = radius * (std::max(n, m) - 1);
    return {(centre - reach + n - 2) / (n - 1), (centre + reach) / (n - 1) + 1};
  }

  static void fields(auto& self, auto&& visit) {
    visit("fraction", self.fraction);
    visit("minimum_frames", self.minimum_frames);
  }
};

/// The cells that both corners see at a slope from 1/2 to 2. Leaves no path if one series is about twice as
/// long as the other, or more.
struct itakura_parallelogram {
  static constexpr std::string_view name = "itakura-parallelogram";
  static constexpr bool symmetric = true;

  static frame_range allowed(std::ptrdiff_t i, std::ptrdiff_t n, std::ptrdiff_t m) {
    const std::ptrdiff_t to_come = n - 1 - i;
    return {std::max((i + 1) / 2, m - 1 - 2 * to_come), std::min(2 * i, m - 1 - (to_come + 1) / 2) + 1};
  }
};

}  // namespace sayso

// What a front end asks of the analysis that turns frames into cepstra.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include "sayso/signal/framing.hpp"

namespace sayso {

inline constexpr std::size_t max_cepstra = 256;

/// | Expression                         | Result   | Meaning                                         |
/// |------------------------------------|----------|-------------------------------------------------|
/// | `c.dimension()`                    | size_t   | values a frame                                  |
/// | `c.highest_hz(rate)`               | double   | the top of the band that it listens to          |
/// | `C::plan(c, rate, frame_length)`   | the plan | checks the settings and builds the tables       |
/// | `plan.padded_length()`             | size_t   | a frame and the zeros that must follow it       |
/// | `plan.scratch_size()`              | size_t   | working values that it needs                    |
/// | `plan(frames, scratch, cepstra)`   |          | one frame per lane; may overwrite `frames`      |
template <class C>
concept cepstra_policy =
    std::semiregular<C> && std::constructible_from<typename C::plan, const C&, int, std::size_t> &&
    requires(const C& settings, const typename C::plan& plan, int rate, std::span<frame_lanes> values) {
      { settings.dimension() } -> std::convertible_to<std::size_t>;
      { settings.highest_hz(rate) } -> std::convertible_to<double>;
      { plan.padded_length() } -> std::convertible_to<std::size_t>;
      { plan.scratch_size() } -> std::convertible_to<std::size_t>;
      plan(values, values, values);
    };

}  // namespace sayso

#pragma once

#include <array>
#include <cstddef>

#include "sayso/core/random.hpp"
#include "sayso/signal/framing.hpp"

namespace support {

using lane_values = sayso::detail::aligned_vector<sayso::frame_lanes>;

inline double in_lane(const sayso::frame_lanes& values, std::size_t lane) {
  std::array<float, sayso::frame_lanes::size> each{};
  values.store_unaligned(each.data());
  return each[lane];
}

/// `length` standard normal values in every lane, then zeros.
inline lane_values random_lanes(sayso::random_source& random, std::size_t length, std::size_t padded_length) {
  lane_values values(padded_length, sayso::frame_lanes(0));
  for (std::size_t n = 0; n < length; ++n) {
    std::array<float, sayso::frame_lanes::size> each{};
    for (float& value : each) value = static_cast<float>(random.normal());
    values[n] = sayso::frame_lanes::load_unaligned(each.data());
  }
  return values;
}

}  // namespace support

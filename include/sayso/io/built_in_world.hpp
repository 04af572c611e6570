// A world model for any phrase in any language, with no training step. docs/default-verifier.md has its
// limits, and the credits of the corpora that it was trained on.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "sayso/io/model_reader.hpp"
#include "sayso/verification/default_verifier.hpp"

namespace sayso::io {
namespace detail {

/// The bytes of a model file, kept in hexadecimal, in pieces that every compiler's string literals can hold.
inline std::string built_in_world_bytes() {
  static constexpr auto pieces = std::to_array<const char*>({
#include "sayso/io/detail/built_in_world.inc"
  });
  const auto value_of = [](char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; };
  std::string bytes;
  for (const std::string_view piece : pieces)
    for (std::size_t i = 0; i < piece.size(); i += 2)
      bytes.push_back(static_cast<char>(16 * value_of(piece[i]) + value_of(piece[i + 1])));
  return bytes;
}

}  // namespace detail

/// It listens at 8 kHz, so read audio with `{.sample_rate_hz = world.sample_rate_hz()}`.
inline default_verifier built_in_world() {
  return from_bytes<default_verifier>(detail::built_in_world_bytes());
}

}  // namespace sayso::io

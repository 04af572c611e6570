// Predicates for BOOST_CHECK_EXCEPTION.
#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "sayso/core/errors.hpp"

namespace support {

/// The message names the cause.
inline auto mentions(std::string text) {
  return [text = std::move(text)](const std::exception& error) {
    return std::string_view(error.what()).find(text) != std::string_view::npos;
  };
}

inline auto because(sayso::reason why) {
  return [why](const sayso::unusable_input& error) { return error.why() == why; };
}

}  // namespace support

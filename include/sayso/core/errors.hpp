// What can go wrong: misuse (std::invalid_argument), input that cannot be scored, and cancelled work.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace sayso {

/// Why a recording cannot be enrolled or scored.
enum class reason {
  no_speech,          ///< silence, or only steady noise or tones
  too_short,          ///< fewer frames than the front end or the model needs
  too_long,           ///< past a stated limit
  not_finite,         ///< NaN or infinity among the samples, features or scores
  wrong_dimension,    ///< not as many features a frame as the model has
  wrong_sample_rate,  ///< not at the model's rate
  narrow_band,        ///< lacks the upper part of the band that the model listens to
  no_path,            ///< the warping allows no alignment of these lengths
  not_enrolled,       ///< the prompted words were not enrolled
  unknown_word,       ///< the world model has no model of a prompted word
  unreadable,         ///< the file is missing, damaged or in a format that cannot be decoded
};

/// The reason's name as tables and JSON show it.
constexpr std::string_view name_of(reason why) {
  constexpr std::array<std::string_view, 11> names{
      "no-speech",   "too-short", "too-long",     "not-finite",   "wrong-dimension", "wrong-sample-rate",
      "narrow-band", "no-path",   "not-enrolled", "unknown-word", "unreadable"};
  return names.at(static_cast<std::size_t>(why));
}

/// Joins text and numbers into a message, the same in every locale.
template <class... Parts>
std::string message(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part> && !std::same_as<Part, char>) {
      std::array<char, 32> digits{};
      char* const last = digits.data() + digits.size();
      if constexpr (std::floating_point<Part>)
        text.append(digits.data(),
                    std::to_chars(digits.data(), last, part, std::chars_format::general, 6).ptr);
      else
        text.append(digits.data(), std::to_chars(digits.data(), last, part).ptr);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// The input is at fault, not the program. `verify` turns this into an unscorable result.
class unusable_input : public std::runtime_error {
 public:
  template <class... Parts>
  explicit unusable_input(reason why, const Parts&... parts)
      : std::runtime_error(message(parts...)), why_(why) {}

  [[nodiscard]] reason why() const noexcept { return why_; }

 private:
  reason why_;
};

/// A progress callback asked to stop.
class cancelled : public std::runtime_error {
 public:
  cancelled() : std::runtime_error("cancelled") {}
};

/// Throws std::invalid_argument unless `condition` holds. The parts should name the offending value.
template <class... Parts>
void require(bool condition, const Parts&... parts) {
  if (!condition) [[unlikely]]
    throw std::invalid_argument(message(parts...));
}

}  // namespace sayso

// What can go wrong: misuse (std::invalid_argument), input that cannot be scored, and cancelled work.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <initializer_list>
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

namespace detail {

/// Refers to some text or a number. Hiding its type lets every message share one piece of code, where each
/// check would otherwise compile its own.
class message_part {
 public:
  message_part(const char* text) : value_(text), append_(append_characters) {}
  template <class Part>
  message_part(const Part& part) : value_(&part), append_(append<Part>) {}

  [[gnu::noinline]] static std::string joined(std::initializer_list<message_part> parts) {
    std::string text;
    for (const message_part& part : parts) part.append_(text, part.value_);
    return text;
  }

 private:
  static void append_characters(std::string& text, const void* value) {
    append_text(text, static_cast<const char*>(value));
  }

  [[gnu::noinline]] static void append_text(std::string& text, std::string_view more) { text += more; }
  static void append_text(std::string& text, const char& letter) { append_text(text, {&letter, 1}); }

  [[gnu::noinline]] static void append_number(std::string& text, long double number, int precision) {
    std::array<char, 32> digits{};
    char* const first = digits.data();
    const auto written =
        std::to_chars(first, first + digits.size(), number, std::chars_format::general, precision);
    append_text(text, {first, static_cast<std::size_t>(written.ptr - first)});
  }

  template <class Part>
  static void append(std::string& text, const void* value) {
    const Part& part = *static_cast<const Part*>(value);
    if constexpr (std::is_arithmetic_v<Part> && !std::same_as<Part, char>)
      append_number(text, part, std::integral<Part> ? 20 : 6);
    else
      append_text(text, part);
  }

  const void* value_;
  void (*append_)(std::string&, const void*);
};

[[noreturn, gnu::cold, gnu::noinline]] inline void throw_misuse(std::initializer_list<message_part> parts) {
  throw std::invalid_argument(message_part::joined(parts));
}

}  // namespace detail

/// Joins text and numbers into a message, the same in every locale.
template <class... Parts>
std::string message(const Parts&... parts) {
  return detail::message_part::joined({parts...});
}

/// The input is at fault, not the program. `verify` turns this into an unscorable result.
class unusable_input : public std::runtime_error {
 public:
  template <class... Parts>
  explicit unusable_input(reason why, const Parts&... parts) : unusable_input({parts...}, why) {}

  [[nodiscard]] reason why() const noexcept { return why_; }

 private:
  [[gnu::cold, gnu::noinline]] unusable_input(std::initializer_list<detail::message_part> parts, reason why)
      : std::runtime_error(detail::message_part::joined(parts)), why_(why) {}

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
  if (!condition) detail::throw_misuse({parts...});
}

}  // namespace sayso

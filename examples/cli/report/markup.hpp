// HTML and SVG in which text cannot become markup: strings are escaped unless they come from `element`.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <initializer_list>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "sayso/core/errors.hpp"

namespace cli::report {

/// The same in every locale.
inline std::string fixed(double value, int decimals) {
  std::array<char, 330> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::fixed, decimals)
                             .ptr};
}

inline std::string percent(double share, int decimals = 2) { return fixed(100 * share, decimals) + '%'; }

class markup {
 public:
  markup() = default;
  markup(double number) : source_(sayso::message(number)) {}

  /// Bytes that are not UTF-8 and control characters, which XML forbids, are replaced.
  template <std::convertible_to<std::string_view> Text>
  markup(const Text& text) {
    using nlohmann::json;
    const std::string quoted =
        json(std::string_view(text)).dump(-1, ' ', false, json::error_handler_t::replace);
    for (const char letter : json::parse(quoted).get<std::string>()) {
      if (std::string_view("<>&\"'").find(letter) != std::string_view::npos)
        source_ += sayso::message("&#", int{letter}, ';');
      else
        source_ += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
  }

  /// For the program's own literals only.
  static markup verbatim(std::string source) {
    markup result;
    result.source_ = std::move(source);
    return result;
  }

  [[nodiscard]] const std::string& source() const { return source_; }

  markup& operator+=(const markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend markup operator+(markup first, const markup& second) { return std::move(first += second); }

 private:
  std::string source_;
};

using attribute_list = std::initializer_list<std::pair<std::string_view, markup>>;

inline markup element(std::string_view name, attribute_list attributes, const markup& content = {}) {
  std::string source = sayso::message('<', name);
  for (const auto& [key, value] : attributes) source += sayso::message(' ', key, "=\"", value.source(), '"');
  return markup::verbatim(sayso::message(source, '>', content.source(), "</", name, ">\n"));
}

inline markup element(std::string_view name, const markup& content) { return element(name, {}, content); }

}  // namespace cli::report

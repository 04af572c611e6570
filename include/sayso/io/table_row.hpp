// Writing tab-separated tables that are safe to open in a spreadsheet.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace sayso::io {
namespace detail {

/// A finite decimal number with a point, and nothing else.
inline std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// Whether a spreadsheet might run the text, apart from leading apostrophes, as a formula. Such text is
/// written after one more apostrophe, which the reader takes off.
inline bool looks_like_formula(std::string_view text) {
  const auto first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos && text.substr(first) != "-" &&
         !parse_number(text.substr(first));
}

inline void append_text(std::string& row, std::string_view text) {
  // Some spreadsheets also split at commas and semicolons, which would expose a formula after one.
  bool quoted = text.starts_with(' ') || text.ends_with(' ') || text.starts_with("\xEF\xBB\xBF");
  for (std::size_t i = 0; i < text.size() && !quoted; ++i)
    quoted = text[i] == '"' || text[i] == '\t' || text[i] == '\r' || text[i] == '\n' ||
             ((text[i] == ',' || text[i] == ';') && looks_like_formula(text.substr(i + 1)));
  if (quoted) row += '"';
  if (looks_like_formula(text)) row += '\'';
  if (!quoted) {
    row += text;
    return;
  }
  for (const char each : text) row.append(each == '"' ? 2 : 1, each);
  row += '"';
}

template <class Cell>
void append_cell(std::string& row, const Cell& cell) {
  if constexpr (std::is_arithmetic_v<Cell>) {
    std::array<char, 32> digits{};
    row.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), cell).ptr);
    row += '\t';
  } else if constexpr (std::convertible_to<Cell, std::string_view>) {
    append_text(row, cell);
    row += '\t';
  } else if constexpr (requires { cell.has_value(); }) {
    cell ? append_cell(row, *cell) : append_cell(row, "");
  } else {
    for (const auto& each : cell) append_cell(row, each);
  }
}

}  // namespace detail

/// One line of a table, which `table_reader` reads back to the same values in every locale. A cell is text,
/// a number, an optional (empty if it has no value) or a range of cells.
template <class... Cells>
std::string table_row(const Cells&... cells) {
  std::string row;
  (detail::append_cell(row, cells), ...);
  if (!row.empty()) row.pop_back();
  return row += '\n';
}

}  // namespace sayso::io

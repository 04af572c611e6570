// A table for people to read, on a terminal or in a page.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "markup.hpp"

namespace cli::report {

struct table {
  std::string alignment;                       ///< 'l' or 'r' for each column
  std::vector<std::vector<std::string>> rows;  ///< the first is the header
};

inline std::string as_text(const table& content) {
  std::vector<std::size_t> widths(content.alignment.size());
  for (const auto& row : content.rows)
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  std::string text;
  for (const auto& row : content.rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - row[column].size(), ' ');
      line += (content.alignment[column] == 'l' ? row[column] + padding : padding + row[column]) + "  ";
    }
    std::ranges::replace_if(
        line, [](unsigned char letter) { return letter < ' '; }, ' ');
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

inline markup as_html(const table& content) {
  markup rows;
  for (const auto& row : content.rows) {
    markup cells;
    for (std::size_t column = 0; column < row.size(); ++column)
      cells += element(&row == &content.rows.front() ? "th" : "td",
                       {{"class", content.alignment[column] == 'l' ? "text" : "number"}}, row[column]);
    rows += element("tr", cells);
  }
  return element("div", {{"class", "table"}}, element("table", rows));
}

}  // namespace cli::report

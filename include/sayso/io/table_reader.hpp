// Reading tables as people save them, one row at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/io/detail/cell_parser.hpp"
#include "sayso/io/detail/line_reader.hpp"
#include "sayso/io/input_file.hpp"
#include "sayso/io/table_row.hpp"

namespace sayso::io {

/// The header is looked for in this many lines.
inline constexpr std::size_t max_title_lines = 50;

struct table_options {
  std::vector<std::string> required{};  ///< in lower case; the header is the first line that has them all
  /// If there is no header, the table may be Kaldi's: these columns, separated by white space.
  std::vector<std::string> kaldi_columns{};
};

/// Cells are separated by tabs, commas or semicolons, whichever the header uses. Lines above the header,
/// blank rows and repeats of the header are skipped. Errors are `unusable_input`, with file, line and cause.
class table_reader {
 public:
  /// A column's position; empty if the table lacks it, and then its cells read as empty.
  using column_index = std::optional<std::size_t>;

  table_reader(const std::filesystem::path& path, const table_options& options)
      : table_reader(input_file(path), options) {}

  table_reader(input_file file, const table_options& options) : lines_(std::move(file)) {
    require(!options.required.empty(), "a table needs a required column, by which its header is found");
    lines_.keep_lines(true);
    const auto missing = find_header(options.required);
    if (lines_.number() == 0) lines_.file().refuse("is empty");
    const bool no_header = missing.size() == options.required.size();
    if (!missing.empty() && !(no_header && start_kaldi(options.kaldi_columns)))
      lines_.file().refuse("no header line has the column", missing.size() > 1 ? "s " : " ", joined(missing),
                           " (needed: ", joined(options.required),
                           "; separated by tabs, commas or semicolons)");
    lines_.keep_lines(false);
  }

  [[nodiscard]] const std::string& name() const { return lines_.file().name(); }
  [[nodiscard]] bool is_kaldi() const { return separator_ == ' '; }
  /// Where the current row starts, counted from 1.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// `heading` is in lower case.
  [[nodiscard]] column_index column(std::string_view heading) const {
    const auto found = std::ranges::find(headings_, heading);
    if (found == headings_.end()) return std::nullopt;
    if (std::ranges::count(headings_, heading) > 1)
      lines_.file().refuse("the header has the column '", heading, "' twice");
    return static_cast<std::size_t>(found - headings_.begin());
  }

  /// Moves to the next row; false after the last.
  bool next() {
    while (read_row()) {
      if (cells_.blank() || repeats_header()) continue;
      if (is_kaldi() && cells_.size() != headings_.size())
        refuse("has ", cells_.size(), " cells, where a Kaldi list has ", joined(headings_));
      for (std::size_t extra = headings_.size(); extra < cells_.size(); ++extra)
        if (!cells_[extra].empty())
          refuse("has ", cells_.size(), " cells, but the header has ", headings_.size(),
                 "; put quotes around a cell that holds the separator");
      return true;
    }
    return false;
  }

  /// Valid until `next`.
  [[nodiscard]] std::string_view text(column_index index) const {
    const std::string_view cell = index ? cells_[*index] : std::string_view();
    return cell.starts_with('\'') && detail::looks_like_formula(cell) ? cell.substr(1) : cell;
  }

  /// Like `text`, but an empty cell is an error.
  [[nodiscard]] std::string_view filled(column_index index) const {
    const auto cell = text(index);
    if (cell.empty()) refuse("the cell '", headings_.at(index.value()), "' is empty");
    return cell;
  }

  /// Nothing for an empty cell. Decimal commas are read, unless the table also has decimal points: then
  /// one of the two might group thousands.
  std::optional<double> number(column_index index) {
    const auto cell = text(index);
    if (cell.empty()) return std::nullopt;
    const auto mark = std::ranges::find_if(cell, [](char each) { return each == '.' || each == ','; });
    std::string respelled;
    if (mark != cell.end() && *mark == ',') std::ranges::replace(respelled = cell, ',', '.');
    const auto value = detail::parse_number(respelled.empty() ? cell : respelled);
    if (!value) refuse(headings_[*index], " is '", cell.substr(0, 40), "', not a finite number");
    if (mark != cell.end() && std::exchange(decimal_mark_, *mark) == (*mark == '.' ? ',' : '.'))
      refuse(headings_[*index], " is '", cell,
             "', but an earlier number has another decimal mark; use only one");
    return value;
  }

  /// Throws `unusable_input` with the file and the current line before the cause.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... cause) const {
    lines_.file().refuse("line ", line_, ": ", cause...);
  }

 private:
  using outcome = detail::cell_parser::outcome;

  static std::string joined(const std::vector<std::string>& names) {
    std::string text;
    for (const auto& each : names) text += message(text.empty() ? "'" : ", '", each, '\'');
    return text;
  }

  static std::string heading_of(std::string_view cell) {
    constexpr std::string_view padding = " \t\xC2\xA0";  // with the no-break space
    cell.remove_prefix(std::min(cell.find_first_not_of(padding), cell.size()));
    std::string heading(cell.substr(0, cell.find_last_not_of(padding) + 1));
    for (char& letter : heading)
      if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return heading;
  }

  /// Returns the columns that the best candidate lacks: none if the header was found.
  std::vector<std::string> find_header(const std::vector<std::string>& required) {
    auto fewest_missing = required;
    for (auto line = lines_.next(); line && lines_.number() <= max_title_lines; line = lines_.next())
      for (const char separator : {'\t', ',', ';'}) {
        if (cells_.start(*line, separator) != outcome::complete) continue;
        headings_.clear();
        for (std::size_t i = 0; i < cells_.size(); ++i) headings_.push_back(heading_of(cells_[i]));
        auto missing = required;
        std::erase_if(missing, [this](const auto& each) { return std::ranges::count(headings_, each) > 0; });
        separator_ = separator;
        if (missing.empty()) return missing;
        if (missing.size() < fewest_missing.size()) fewest_missing = missing;
      }
    return fewest_missing;
  }

  bool start_kaldi(const std::vector<std::string>& columns) {
    separator_ = ' ';
    headings_ = columns;
    lines_.rewind();
    while (read_row() && cells_.blank() && line_ < max_title_lines) continue;
    lines_.rewind();
    return !cells_.blank() && cells_.size() == columns.size();
  }

  bool read_row() {
    auto line = lines_.next();
    if (!line) return false;
    line_ = lines_.number();
    std::size_t bytes = line->size();
    for (auto state = cells_.start(*line, separator_); state != outcome::complete;
         state = cells_.resume(*line)) {
      line = lines_.next();
      bytes += line.value_or("").size();
      if (state == outcome::malformed || !line || bytes > max_row_bytes)
        refuse("a quote is not closed, or text follows it; inside quotes, write a quote twice");
    }
    return true;
  }

  /// As where files were joined end to end.
  [[nodiscard]] bool repeats_header() const {
    for (std::size_t i = 0; i < headings_.size(); ++i)
      if (cells_[i].size() != headings_[i].size() || heading_of(cells_[i]) != headings_[i]) return false;
    return true;
  }

  detail::line_reader lines_;
  detail::cell_parser cells_;
  std::vector<std::string> headings_;
  std::size_t line_ = 0;
  char separator_ = '\t';
  char decimal_mark_ = 0;
};

}  // namespace sayso::io

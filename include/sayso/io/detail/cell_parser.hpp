// The only door to libcsv.
#pragma once

#include <csv.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sayso::io::detail {

/// Splits one row at a time into cells.
class cell_parser {
 public:
  enum class outcome { complete, quote_open, malformed };

  cell_parser() { csv_init(parser_.get(), 0); }

  [[nodiscard]] std::size_t size() const { return ends_.size(); }

  /// Empty past the last cell.
  std::string_view operator[](std::size_t index) const {
    if (index >= size()) return {};
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
    return {text_.data() + begin, ends_[index] - begin};
  }

  [[nodiscard]] bool blank() const { return text_.empty(); }

  /// Starts a row. The separator ' ' stands for any run of spaces and tabs, with no quoting.
  outcome start(std::string_view line, char separator) {
    csv_fini(parser_.get(), nullptr, nullptr, nullptr);
    text_.clear();
    ends_.clear();
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // a byte-order mark
    if (separator == ' ') return split_at_spaces(line);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
    return parse(line, CSV_REPALL_NL);
  }

  /// Continues a quoted cell on the next line. This is strict, or a stray quote would swallow whole rows.
  outcome resume(std::string_view line) { return parse(line, CSV_REPALL_NL | CSV_STRICT); }

 private:
  void add(std::string_view cell) { ends_.push_back(text_.append(cell).size()); }

  outcome split_at_spaces(std::string_view line) {
    constexpr std::string_view spaces = " \t\r\n";
    for (auto begin = line.find_first_not_of(spaces); begin != std::string_view::npos;) {
      const auto end = line.find_first_of(spaces, begin);
      add(line.substr(begin, end - begin));
      begin = line.find_first_not_of(spaces, end);
    }
    return outcome::complete;
  }

  outcome parse(std::string_view line, unsigned char options) {
    const auto on_cell = [](void* cell, std::size_t size, void* self) {
      static_cast<cell_parser*>(self)->add({static_cast<const char*>(cell), size});
    };
    const auto on_row = [](int, void* self) { static_cast<cell_parser*>(self)->complete_ = true; };
    const auto feed = [&](std::string_view text) {
      return csv_parse(parser_.get(), text.data(), text.size(), on_cell, on_row, this) == text.size();
    };
    csv_set_opts(parser_.get(), options);
    complete_ = false;
    if (!feed(line) || (!complete_ && !line.ends_with('\n') && !line.ends_with('\r') && !feed("\n")))
      return outcome::malformed;
    return complete_ ? outcome::complete : outcome::quote_open;
  }

  struct release {
    void operator()(csv_parser* parser) const {
      csv_free(parser);
      delete parser;
    }
  };

  std::unique_ptr<csv_parser, release> parser_{new csv_parser};
  std::string text_;
  std::vector<std::size_t> ends_;
  bool complete_ = false;
};

}  // namespace sayso::io::detail

// Lists of recordings: a table with a `path` column, or a folder laid out as speaker/phrase/take.
#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/core/utterance.hpp"
#include "sayso/io/recording_file.hpp"
#include "sayso/io/table_reader.hpp"

namespace sayso::io {

struct list_entry {
  std::string path;                ///< as the list gave it
  std::filesystem::path resolved;  ///< where the file is: `path` is relative to the list
  double start_seconds = 0;
  std::optional<double> end_seconds{};
  std::string text{};
  std::string speaker{};
  std::string session{};
  std::string model{};
  std::size_t line = 0;  ///< in the list; 0 for a folder
};

namespace detail {

/// Text copied from a web page has no-break spaces, which would join its words into one.
inline std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  std::string plain(text);
  for (std::size_t at = 0; (at = plain.find(no_break_space, at)) != std::string::npos;)
    plain.replace(at, no_break_space.size(), " ");
  return plain;
}

inline bool has_recording_extension(const std::filesystem::path& path) {
  constexpr std::string_view known =
      " .wav .wave .rf64 .w64 .flac .ogg .oga .opus .mp3 .sph .nist .aif .aiff .aifc .au .caf .m4a .aac .webm"
      " .npy .htk .mfc .mfcc .fea .plp ";
  return known.find(message(' ', phrase_of(path.extension().string()), ' ')) != std::string_view::npos;
}

/// Appends the recordings under root/inside, in the order of their names. Hidden files are left out.
inline void find_takes(const std::filesystem::path& root, const std::filesystem::path& inside,
                       std::vector<list_entry>& entries) {
  std::vector<std::filesystem::path> children;
  for (const auto& child : std::filesystem::directory_iterator(root / inside))
    if (!child.path().filename().string().starts_with('.'))
      children.push_back(inside / child.path().filename());
  std::ranges::sort(children);
  const std::vector<std::filesystem::path> levels(inside.begin(), inside.end());
  for (const auto& child : children) {
    const bool folder = std::filesystem::is_directory(root / child);
    if (!folder && !has_recording_extension(child)) continue;
    if (levels.size() == (folder ? 2 : 0))
      throw unusable_input(reason::unreadable, (root / child).string(),
                           ": does not fit the layout speaker/phrase/take or speaker/take");
    if (folder) {
      find_takes(root, child, entries);
      continue;
    }
    std::string text = levels.size() == 2 ? levels[1].string() : "";
    std::ranges::replace(text, '_', ' ');
    entries.push_back({.path = child.generic_string(),
                       .resolved = root / child,
                       .text = text,
                       .speaker = levels[0].string(),
                       .model = inside.generic_string()});
  }
}

}  // namespace detail

/// Streams a list's entries. `required` names the columns besides `path` that every row must fill.
/// In a folder, `model` is speaker/phrase, and `text` is the phrase with spaces for underscores.
class list_reader {
 public:
  explicit list_reader(const std::filesystem::path& path, std::vector<std::string> required = {}) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
      // A list that comes through a pipe is in no folder: its paths are relative to the working one.
      const bool piped = !std::filesystem::is_regular_file(path, ignored) || path == "/dev/stdin";
      *this = list_reader(input_file(path), piped ? "" : path.parent_path(), std::move(required));
      return;
    }
    try {
      detail::find_takes(path, {}, found_);
    } catch (const std::filesystem::filesystem_error& error) {
      throw unusable_input(reason::unreadable, error.path1().string(), ": ", error.code().message());
    }
    std::ranges::reverse(found_);
  }

  /// Relative paths start from `folder`.
  list_reader(input_file file, const std::filesystem::path& folder, std::vector<std::string> required)
      : folder_(folder.empty() ? "." : folder) {
    if (std::ranges::count(required, "path") == 0) required.emplace_back("path");
    const auto& table = table_.emplace(std::move(file), table_options{.required = required});
    for (const auto& heading : required) required_.push_back(table.column(heading));
    columns_ = {table.column("path"),    table.column("start"),   table.column("end"),  table.column("text"),
                table.column("speaker"), table.column("session"), table.column("model")};
  }

  /// Nothing after the last.
  std::optional<list_entry> next() {
    if (table_) return table_->next() ? std::optional(current_row(*table_)) : std::nullopt;
    if (found_.empty()) return std::nullopt;
    auto entry = std::move(found_.back());
    found_.pop_back();
    return entry;
  }

 private:
  list_entry current_row(table_reader& table) const {
    for (const auto column : required_) static_cast<void>(table.filled(column));
    return {.path = std::string(table.text(columns_.path)),
            .resolved = resolve(std::string(table.text(columns_.path))),
            .start_seconds = table.number(columns_.start).value_or(0),
            .end_seconds = table.number(columns_.end),
            .text = detail::with_plain_spaces(table.text(columns_.text)),
            .speaker = std::string(table.text(columns_.speaker)),
            .session = std::string(table.text(columns_.session)),
            .model = std::string(table.text(columns_.model)),
            .line = table.line()};
  }

  /// Backslashes separate folders, as on Windows.
  [[nodiscard]] std::filesystem::path resolve(std::string path) const {
    std::ranges::replace(path, '\\', '/');
    return folder_ / path;
  }

  struct {
    table_reader::column_index path, start, end, text, speaker, session, model;
  } columns_;
  std::optional<table_reader> table_;
  std::vector<table_reader::column_index> required_;
  std::filesystem::path folder_;
  std::vector<list_entry> found_;  ///< a folder's entries, last first
};

/// All entries of a list or folder; having none is an error.
inline std::vector<list_entry> read_list(const std::filesystem::path& path,
                                         std::vector<std::string> required = {}) {
  list_reader reader(path, std::move(required));
  std::vector<list_entry> entries;
  while (auto entry = reader.next()) entries.push_back(std::move(*entry));
  if (entries.empty()) throw unusable_input(reason::unreadable, path.string(), ": lists no recordings");
  return entries;
}

/// Reads the entry's segment at the given rate; 0 keeps the file's.
inline utterance load_utterance(const list_entry& entry, int sample_rate_hz = 0) {
  return {read_recording(entry.resolved, {sample_rate_hz, entry.start_seconds, entry.end_seconds}),
          entry.text, entry.speaker, entry.session};
}

/// Throws for the first entry that cannot be read. To go on past such entries, call `load_utterance`.
inline std::vector<utterance> load_utterances(std::span<const list_entry> entries, int sample_rate_hz = 0,
                                              const execution& context = {}) {
  return context.map("reading", entries.size(),
                     [&](std::size_t index) { return load_utterance(entries[index], sample_rate_hz); });
}

}  // namespace sayso::io

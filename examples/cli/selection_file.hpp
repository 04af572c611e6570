// Reading the table that `sayso select` writes.
#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sayso/core/feature_subset.hpp"
#include "sayso/core/utterance.hpp"
#include "sayso/io/table_reader.hpp"

namespace cli {

/// The `features` of the one row whose `chosen` is "yes". A user may move that mark to another row.
inline sayso::feature_subset read_chosen_features(const std::string& path) {
  sayso::io::table_reader table(path, {.required = {"features", "chosen"}});
  std::optional<sayso::feature_subset> chosen;
  while (table.next()) {
    if (sayso::phrase_of(table.text(table.column("chosen"))) != "yes") continue;
    if (chosen) table.refuse("a second row is marked as chosen");
    std::vector<std::size_t> features;
    for (const std::string& word : sayso::words_of(table.filled(table.column("features")))) {
      const auto [end, error] =
          std::from_chars(word.data(), word.data() + word.size(), features.emplace_back());
      if (error != std::errc{} || end != word.data() + word.size())
        table.refuse('\'', word, "' is not the number of a feature");
    }
    chosen.emplace(features);
  }
  if (!chosen)
    throw sayso::unusable_input(sayso::reason::unreadable, path, ": no row has 'yes' in the column 'chosen'");
  return *chosen;
}

}  // namespace cli

// Any bytes give rows or `unusable_input`, and a row that was read can be written and read again.
#include "sayso/io/list.hpp"

using namespace sayso;

namespace {

void check_round_trip(std::string_view text, std::optional<double> number) {
  try {
    io::table_reader table(
        io::input_file::from_bytes("text\tnumber\tend\n" + io::table_row(text, number, "x")),
        {.required = {"text"}});
    require(table.next() && table.text(0) == text && table.number(1) == number, "a row changed");
  } catch (const unusable_input& error) {
    require(false, "our own output was refused: ", error.what());
  }
}

void read_as_list(io::input_file file) {
  io::list_reader list(std::move(file), "folder", {});
  while (const auto entry = list.next()) check_round_trip(entry->path, entry->end_seconds);
}

void read_as_scores(io::input_file file) {
  io::table_reader table(std::move(file),
                         {.required = {"model", "score"}, .kaldi_columns = {"model", "path", "score"}});
  while (table.next())
    check_round_trip(table.filled(table.column("model")), table.number(table.column("score")));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const auto read : {read_as_list, read_as_scores}) {
    try {
      read(io::input_file::from_bytes({data, size}));
    } catch (const unusable_input&) {
      continue;
    }
  }
  return 0;
}

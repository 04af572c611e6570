// Scores a trial list of any length, a block at a time.
#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "open_world.hpp"
#include "sayso/io/list.hpp"
#include "sayso/io/output_file.hpp"
#include "trial_scorer.hpp"

namespace cli {
namespace {

struct score_arguments {
  std::optional<std::string> world;
  std::string enrol;
  std::string trials;
  std::string output;
  std::pair<std::size_t, std::size_t> shard{1, 1};
  sayso::verify_options settings;
  int threads = 0;
};

/// Rows [first, last) of a trial list.
class trial_rows {
 public:
  explicit trial_rows(const std::string& list, std::size_t first = 0,
                      std::size_t last = std::numeric_limits<std::size_t>::max())
      : reader_(list, {"model"}), left_(last - first) {
    for (std::size_t row = 0; row < first; ++row) reader_.next();
  }

  std::optional<sayso::io::list_entry> next() {
    if (left_ == 0) return std::nullopt;
    --left_;
    return reader_.next();
  }

 private:
  sayso::io::list_reader reader_;
  std::size_t left_;
};

/// Up to the trial that makes `most_new` speakers and attempts wait to be made.
trial_block read_block(trial_rows& rows, trial_scorer& scorer, std::size_t most_new) {
  constexpr std::size_t most_trials = 32768;
  trial_block block;
  while (block.trials.size() < most_trials && block.new_entries() < most_new) {
    auto trial = rows.next();
    if (!trial) break;
    scorer.add(std::move(*trial), block);
  }
  return block;
}

void score(const score_arguments& arguments) {
  const auto [shard, shards] = arguments.shard;
  sayso::require(shard >= 1 && shard <= shards && shards <= 1'000'000,
                 "--shard I/N counts I from 1 to N, so ", shard, '/', shards, " is no shard");
  require_not_an_input(arguments.output, {arguments.enrol, arguments.trials, arguments.world.value_or("")});
  const sayso::execution context = execution_on(arguments.threads);
  auto model_of_world = open_world(arguments.world);
  trial_scorer scorer(std::move(model_of_world), sayso::io::read_list(arguments.enrol, {"model"}),
                      arguments.settings, context.silent());

  const bool rereadable = arguments.trials != "-" && arguments.trials != "/dev/stdin" &&
                          !std::filesystem::is_other(arguments.trials);
  sayso::require(rereadable || shards == 1, "--shard needs the trial list in a file, not a pipe");
  std::size_t first = 0;
  std::size_t last = std::numeric_limits<std::size_t>::max();
  if (shards > 1) {
    std::size_t count = 0;
    for (trial_rows all(arguments.trials); all.next();) ++count;
    first = count * (shard - 1) / shards;
    last = count * shard / shards;
  }
  // A list that can be read again is read ahead, before anything is written: for its faults, its length and
  // each recording's last use.
  std::size_t total = 0;
  const auto read_ahead = [&] {
    for (trial_rows ahead(arguments.trials, first, last); const auto trial = ahead.next(); ++total)
      scorer.expect(*trial);
  };

  // One thread reads while the others score. They wait for the first block, so it is small.
  trial_rows rows(arguments.trials, first, last);
  sayso::io::output_file output(arguments.output);
  std::string table = shard == 1 ? trial_scorer::header() : "";
  std::size_t done = 0;
  trial_block scored;
  trial_block current = read_block(rows, scorer, 128);
  do {
    trial_block next;
    context.silent().for_each("", 2, [&](std::size_t task) {
      if (task == 1) {
        table += scorer.score(current);
        return;
      }
      if (done == 0 && rereadable) read_ahead();
      scorer.release(scored);
      next = read_block(rows, scorer, 512);
    });
    output.write(std::exchange(table, {}));
    done += current.trials.size();
    context.report({"scoring", done, next.trials.empty() ? done : total});
    scored = std::exchange(current, std::move(next));
  } while (!current.trials.empty());
  sayso::require(done > 0 || shards > 1, arguments.trials, ": lists no trials");
  output.commit();
  scorer.warn_of_doubts(done);
}

}  // namespace

void add_score(CLI::App& program) {
  const auto [options, arguments] = add_command(
      program, "score", "Score a list of trials",
      "sayso score --world world.sayso --enrol enrol.tsv --trials trials.tsv --output scores.tsv", score);
  options
      .add_option("--enrol", arguments.enrol, "A list (model, path, text) or a folder speaker/phrase/take")
      ->type_name("LIST")
      ->required();
  options.add_option("--trials", arguments.trials, "A list (model, path, text)")
      ->type_name("LIST")
      ->required();
  options.add_option("--output", arguments.output, "The table to write; - is standard output")
      ->type_name("FILE")
      ->required();
  add_world(options, arguments.world);
  add_false_accept(options, arguments.settings);
  options
      .add_option("--shard", arguments.shard,
                  "Score only part I of N; the outputs, joined in order, equal one run's")
      ->delimiter('/')
      ->type_name("I/N");
  add_threads(options, arguments.threads);
}

}  // namespace cli

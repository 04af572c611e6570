// Scores a trial list of any length, a block at a time.
#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "open_world.hpp"
#include "sayso/io/list.hpp"
#include "sayso/io/output_file.hpp"
#include "sayso/io/table_row.hpp"
#include "sayso/verification/intake.hpp"
#include "trial_cache.hpp"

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

/// A recording and its prompt, on which the cohort and the cut into words depend.
struct attempt_key {
  std::string file;
  double start_seconds = 0;
  std::optional<double> end_seconds;
  std::string text;

  auto operator<=>(const attempt_key&) const = default;
};

class trial_scorer {
 public:
  trial_scorer(const score_arguments& arguments, const sayso::execution& context)
      : world_(open_world(arguments.world)),
        rate_(world_->summary().sample_rate_hz),
        settings_(arguments.settings),
        context_(context) {
    for (auto& take : sayso::io::read_list(arguments.enrol, {"model"})) {
      auto& model = models_[take.model];
      model.texts.push_back({{}, sayso::phrase_of(take.text)});
      model.takes.push_back(std::move(take));
    }
  }

  void expect(const sayso::io::list_entry& trial) {
    speakers_.expect(trial.model);
    attempts_.expect(key_of(trial));
  }

  void add(sayso::io::list_entry trial) {
    block_.push_back(
        {speakers_.request(trial.model), attempts_.request(key_of(trial)), std::move(trial.path)});
  }

  [[nodiscard]] bool block_full() const {
    return block_.size() >= 32768 || speakers_.waiting() + attempts_.waiting() >= 512;
  }

  /// Scores and writes the trials added since the last call.
  void flush(sayso::io::output_file& output) {
    for (const auto& made :
         speakers_.make_requested(context_, [&](const std::string& model) { return enrol(model); }))
      if (made->second.error) warn("model ", made->first, ": ", made->second.error->what());
    for (const auto& made :
         attempts_.make_requested(context_, [&](const attempt_key& key) { return prepare(key); }))
      if (made->second.error) warn("attempt ", made->first.file, ": ", made->second.error->what());

    constexpr std::size_t run_length = 64;
    const auto runs = context_.map("", (block_.size() + run_length - 1) / run_length, [&](std::size_t run) {
      const auto rest = std::span(block_).subspan(run * run_length);
      return score(rest.first(std::min(rest.size(), run_length)));
    });
    for (const auto& run : runs) {
      output.write(run.rows);
      unscorable_ += run.unscorable;
      extrapolated_ = extrapolated_ || run.extrapolated;
    }
    for (const auto& done : std::exchange(block_, {})) {
      speakers_.release(done.speaker);
      attempts_.release(done.attempt);
    }
  }

  void warn_of_doubts(std::size_t trials) const {
    if (unscorable_ > 0)
      warn(unscorable_, " of ", trials, " trials are unscorable; the column `reason` says why");
    if (extrapolated_) warn_of_extrapolation(*world_);
  }

  static std::string header() {
    return sayso::io::table_row("model", "path", "score", "decision", "threshold", "speaker_score",
                                "phrase_score", "reason");
  }

 private:
  struct listed_model {
    std::vector<sayso::io::list_entry> takes;
    std::vector<sayso::utterance> texts;  // the takes without their audio
  };

  struct pending_trial {
    trial_cache<std::string>::handle speaker;
    trial_cache<attempt_key>::handle attempt;
    std::string path;
  };

  struct scored_run {
    std::string rows;
    std::size_t unscorable = 0;
    bool extrapolated = false;
  };

  [[nodiscard]] attempt_key key_of(const sayso::io::list_entry& trial) const {
    std::string text = sayso::phrase_of(trial.text);
    if (const auto model = models_.find(trial.model); text.empty() && model != models_.end())
      text = sayso::with_enrolled_phrase({}, model->second.texts).text;
    return {trial.resolved.string(), trial.start_seconds, trial.end_seconds, std::move(text)};
  }

  [[nodiscard]] world::speaker enrol(const std::string& name) const {
    const auto model = models_.find(name);
    if (model == models_.end())
      throw sayso::unusable_input(sayso::reason::not_enrolled, "it is not in the enrolment list");
    auto takes = sayso::io::load_utterances(model->second.takes, rate_);
    if (auto speaker = sayso::if_usable([&] { return world_->enrol(takes); })) return *speaker;
    // One silent take should not cost a model all its trials.
    auto remarks = world_->review(takes);
    std::erase_if(remarks, [](const auto& remark) { return !remark.prevents_enrolment(); });
    if (remarks.size() == takes.size()) remarks.clear();
    std::ranges::reverse(remarks);
    for (const auto& remark : remarks) {
      warn("model ", name, ": ", model->second.takes[remark.take].path, " is left out: ", remark.explanation);
      takes.erase(takes.begin() + static_cast<std::ptrdiff_t>(remark.take));
    }
    return world_->enrol(takes);
  }

  [[nodiscard]] world::attempt prepare(const attempt_key& key) const {
    return world_->prepare(
        {sayso::io::read_recording(key.file, {rate_, key.start_seconds, key.end_seconds}), key.text});
  }

  [[nodiscard]] scored_run score(std::span<const pending_trial> trials) const {
    scored_run run;
    sayso::workspace scratch;
    for (const auto& trial : trials) {
      const auto& [model, speaker] = *trial.speaker;
      const auto& attempt = trial.attempt->second;
      const auto& error = speaker.error ? speaker.error : attempt.error;
      const sayso::verdict result = error ? sayso::verdict::unscorable(*error)
                                          : world_->verify(speaker.value, attempt.value, scratch, settings_);
      const auto if_scored = [&](double value) { return result.why ? std::nullopt : std::optional(value); };
      const std::string_view remark = result.cut_off ? "cut-off" : "";
      run.rows += sayso::io::table_row(model, trial.path, if_scored(result.score), name_of(result.outcome),
                                       if_scored(result.threshold), if_scored(result.speaker_score),
                                       result.phrase_score, result.why ? name_of(*result.why) : remark);
      run.unscorable += result.why ? 1 : 0;
      run.extrapolated = run.extrapolated || result.extrapolated;
    }
    return run;
  }

  std::unique_ptr<world> world_;
  int rate_;
  sayso::verify_options settings_;
  sayso::execution context_;
  std::map<std::string, listed_model> models_;
  trial_cache<std::string> speakers_;
  trial_cache<attempt_key> attempts_;
  std::vector<pending_trial> block_;
  std::size_t unscorable_ = 0;
  bool extrapolated_ = false;
};

/// Visits rows [first, last) of the trial list, and counts them.
template <std::invocable<sayso::io::list_entry> Visit>
std::size_t for_each_trial(const std::string& list, std::size_t first, std::size_t last, const Visit& visit) {
  sayso::io::list_reader reader(list, {"model"});
  std::size_t row = 0;
  for (; row < last; ++row) {
    auto trial = reader.next();
    if (!trial) break;
    if (row >= first) visit(std::move(*trial));
  }
  return row - std::min(row, first);
}

void score(const score_arguments& arguments) {
  const auto [shard, shards] = arguments.shard;
  sayso::require(shard >= 1 && shard <= shards && shards <= 1'000'000,
                 "--shard I/N counts I from 1 to N, so ", shard, '/', shards, " is no shard");
  require_not_an_input(arguments.output, {arguments.enrol, arguments.trials, arguments.world.value_or("")});
  const sayso::execution context = execution_on(arguments.threads);
  trial_scorer scorer(arguments, context.silent());

  // A list that can be read again is read ahead: for its faults, its length and each recording's last use.
  const bool rereadable = arguments.trials != "-" && arguments.trials != "/dev/stdin" &&
                          !std::filesystem::is_other(arguments.trials);
  sayso::require(rereadable || shards == 1, "--shard needs the trial list in a file, not a pipe");
  std::size_t first = 0;
  std::size_t last = std::numeric_limits<std::size_t>::max();
  if (shards > 1) {
    const std::size_t rows = for_each_trial(arguments.trials, first, last, [](const auto&) {});
    first = rows * (shard - 1) / shards;
    last = rows * shard / shards;
  }
  const std::size_t total = rereadable ? for_each_trial(arguments.trials, first, last,
                                                        [&](const auto& trial) { scorer.expect(trial); })
                                       : 0;

  sayso::io::output_file output(arguments.output);
  if (shard == 1) output.write(trial_scorer::header());
  std::size_t done = 0;
  for_each_trial(arguments.trials, first, last, [&](sayso::io::list_entry trial) {
    scorer.add(std::move(trial));
    ++done;
    if (!scorer.block_full()) return;
    scorer.flush(output);
    context.report({"scoring", done, total});
  });
  scorer.flush(output);
  context.report({"scoring", done, done});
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

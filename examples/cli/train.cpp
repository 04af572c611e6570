#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "background.hpp"
#include "open_world.hpp"
#include "selection_file.hpp"

namespace cli {
namespace {

struct train_arguments {
  std::string background;
  std::string system = "default";
  std::string output;
  std::string features;
  std::string threshold = "false-accept";
  sayso::decision_options decision;
  int sample_rate_hz = 0;
  int threads = 0;
  bool force = false;
};

/// A world can be trained again; a speaker or a list, named by mistake, may be the only copy.
void require_replaceable(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path) || std::filesystem::is_empty(path)) return;
  const auto kind = sayso::if_usable([&] { return sayso::io::model_file(path).kind(); });
  sayso::require(kind == "world", path.string(), " exists and is not a world model; --force replaces it");
}

void train(const train_arguments& arguments) {
  if (!arguments.force) require_replaceable(arguments.output);
  training job{.decision = arguments.decision, .context = execution_on(arguments.threads)};
  job.decision.threshold = threshold_rules().at(arguments.threshold);
  sayso::require_rate(job.decision.false_accept);
  if (!arguments.features.empty()) {
    sayso::require(arguments.system == "dtw", "--features needs --system dtw, not ", arguments.system);
    job.features = read_chosen_features(arguments.features);
  }
  const auto background = load_background(arguments.background, arguments.sample_rate_hz, job.context);
  job.background = background;

  const auto model = systems().at(arguments.system).train(job);
  model->save(arguments.output, {.kind = "world", .system = arguments.system, .replace = true});
  if (job.decision.false_accept < model->summary().lowest_supported_rate) warn_of_extrapolation(*model);
}

}  // namespace

void add_train(CLI::App& program) {
  const auto [options, arguments] =
      add_command(program, "train", "Train a world model on background speakers",
                  "sayso train --background background.tsv --output world.sayso", train);
  options
      .add_option("--background", arguments.background,
                  "A list (path, speaker, text, session) or a folder speaker/phrase/take")
      ->type_name("LIST")
      ->required();
  options.add_option("--output", arguments.output, "The world model to write")->type_name("FILE")->required();
  options.add_option("--system", arguments.system, "The verifier; `default` is the most accurate")
      ->check(CLI::IsMember(systems()));
  options
      .add_option("--features", arguments.features,
                  "Use the subset that `sayso select` chose; for --system dtw")
      ->type_name("FILE");
  options
      .add_option("--false-accept", arguments.decision.false_accept,
                  "The share of impostors to accept (default: 0.01)")
      ->type_name("RATE");
  options.add_option("--threshold", arguments.threshold, "How thresholds are set (default: false-accept)")
      ->check(CLI::IsMember(threshold_rules()));
  options
      .add_option("--lineage", arguments.decision.lineage,
                  "Speakers carry over between worlds that share this name")
      ->type_name("NAME");
  add_sample_rate(options, arguments.sample_rate_hz);
  options.add_flag("--force", arguments.force, "Replace the output even if it is not a world model");
  add_threads(options, arguments.threads);
}

}  // namespace cli

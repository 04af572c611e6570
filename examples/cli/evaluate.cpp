// `sayso evaluate`: error rates of one or more score lists.
#include <cmath>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "report/page.hpp"
#include "report/read_scores.hpp"
#include "sayso/io/output_file.hpp"

namespace cli {
namespace {

struct evaluate_arguments {
  std::string trials;
  std::vector<std::string> scores;
  std::vector<std::string> names;
  std::string report;
  std::optional<double> threshold;
  report::figure_options figures;
  bool as_json = false;
};

void evaluate(const evaluate_arguments& arguments) {
  const auto& names = arguments.names.empty() ? arguments.scores : arguments.names;
  sayso::require(names.size() == arguments.scores.size(), "there are ", arguments.scores.size(),
                 " score lists but ", names.size(), " names");
  sayso::require(std::isfinite(arguments.threshold.value_or(0)), "the threshold must be a finite number");
  require_not_an_input(arguments.report, arguments.scores);
  require_not_an_input(arguments.report, {arguments.trials});
  std::vector<report::system_figures> systems;
  systems.reserve(names.size());
  for (const std::string& scores : arguments.scores)
    systems.push_back(report::figures_of(names[systems.size()],
                                         report::read_scores(arguments.trials, scores, arguments.threshold),
                                         systems.empty() ? nullptr : systems.data(), arguments.figures));
  if (systems[0].speakers.empty())
    warn("there are at least ", report::tally::most_speakers,
         " claimed speakers, so no figures are given by speaker");
  if (!arguments.report.empty())
    sayso::io::write_file(arguments.report, report::page(arguments.trials, systems));

  if (arguments.as_json) {
    json result{{"trials", arguments.trials}, {"target_prior", arguments.figures.costs.target_prior}};
    for (const auto& system : systems) result["systems"].push_back(report::as_json(system));
    print(result);
    return;
  }
  for (const auto& system : systems)
    std::cout << (&system == systems.data() ? "" : "\n") << system.name
              << "\nTarget trials: " << report::counts_of(system.targets.all) << "\n\n"
              << report::as_text(report::summary_table(system));
}

}  // namespace

void add_evaluate(CLI::App& program) {
  auto [options, arguments] =
      add_command(program, "evaluate", "Error rates of scored trials, for each trial label",
                  "sayso evaluate --trials trials.tsv --scores scores.tsv --report report.html", evaluate);
  options
      .add_option("--trials", arguments.trials,
                  "List with model, path, label and, if known, claimed; or Kaldi's trials")
      ->required();
  options
      .add_option("--scores", arguments.scores,
                  "Output of `sayso score`, or Kaldi's scores; several are compared with the first")
      ->required();
  options.add_option("--names", arguments.names, "A name for each score list (default: its path)");
  options.add_option("--report", arguments.report,
                     "Write a self-contained HTML page with plots and the worst trials");
  options.add_option("--threshold", arguments.threshold,
                     "Accept scores at or above this, in place of the list's decisions");
  auto& costs = arguments.figures.costs;
  options.add_option("--target-prior", costs.target_prior, "For the detection cost")->capture_default_str();
  options.add_option("--false-reject-cost", costs.false_reject_cost, "For the detection cost")
      ->capture_default_str();
  options.add_option("--false-accept-cost", costs.false_accept_cost, "For the detection cost")
      ->capture_default_str();
  options
      .add_option("--replicates", arguments.figures.bootstrap.replicates,
                  "Bootstrap draws for the intervals; 0 leaves them out")
      ->check(CLI::Range(0, 1'000'000))
      ->capture_default_str();
  add_json(options, arguments.as_json);
}

}  // namespace cli

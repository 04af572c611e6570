// `sayso select`: the subset of the DTW system's features that verifies best.
#include <algorithm>
#include <cstddef>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "background.hpp"
#include "report/selection_summary.hpp"
#include "sayso/io/output_file.hpp"
#include "sayso/selection.hpp"
#include "systems/dtw_options.hpp"

namespace cli {
namespace {

struct select_arguments {
  std::string background;
  std::string output;
  std::string plot;
  std::string search{sayso::floating_forward::name};
  std::string criterion = "smooth";
  std::string client;
  sayso::plus_l_take_away_r rounds;
  sayso::search_options sizes;
  std::vector<std::size_t> kept;
  sayso::plan_options plan;
  int sample_rate_hz = 0;
  int threads = 0;
  bool fixed_alignment = false;
  bool as_json = false;
};

/// A search policy that is picked at run time.
struct any_search {
  static constexpr std::string_view name = "any";
  std::function<void(sayso::search_state&)> run;
};

std::map<std::string, any_search> searches(const sayso::plus_l_take_away_r& rounds = {}) {
  const auto entry = [](const auto& search) {
    return std::pair(std::string(search.name),
                     any_search{[search](sayso::search_state& state) { search.run(state); }});
  };
  return {entry(sayso::sequential_forward{}),
          entry(sayso::sequential_backward{}),
          entry(rounds),
          entry(sayso::floating_forward{}),
          entry(sayso::floating_backward{}),
          entry(sayso::exhaustive_search{})};
}

std::map<std::string, sayso::selection_criterion> selection_criteria() {
  std::map<std::string, sayso::selection_criterion> result;
  for (const auto& criterion :
       {sayso::smooth_criterion(), sayso::equal_error_criterion(), sayso::detection_cost_criterion(),
        sayso::false_accept_criterion(sayso::threshold_rule::training_takes),
        sayso::false_accept_criterion(sayso::threshold_rule::leave_one_out)})
    result.emplace(criterion.name, criterion);
  return result;
}

/// The client's takes of the text that they said most often.
std::vector<sayso::utterance> takes_of_client(const std::vector<sayso::utterance>& speech,
                                              const std::string& client) {
  std::map<std::string, std::vector<sayso::utterance>> by_text;
  for (const auto& spoken : speech)
    if (spoken.speaker == client) by_text[sayso::phrase_of(spoken.text)].push_back(spoken);
  sayso::require(!by_text.empty(), "the background has no usable recording of the speaker '", client, '\'');
  return std::ranges::max_element(by_text, {}, [](const auto& entry) { return entry.second.size(); })->second;
}

std::vector<sayso::utterance> features_for_selection(const select_arguments& arguments,
                                                     const sayso::execution& context) {
  const auto background = load_background(arguments.background, arguments.sample_rate_hz, context);
  auto front_end = dtw_system_options().front_end;
  if (const sayso::audio* sound = background.front().speech.sound())
    front_end = front_end.at_rate(sound->sample_rate_hz);
  return sayso::extract_features(front_end, background, context);
}

void select_subset(const select_arguments& arguments) {
  require_not_an_input(arguments.output, {arguments.background});
  require_not_an_input(arguments.plot, {arguments.background});
  sayso::selection_options options{selection_criteria().at(arguments.criterion), arguments.sizes};
  options.search.forced = sayso::feature_subset(arguments.kept);
  sayso::plan_options planning = arguments.plan;
  planning.least_takes = options.criterion.uses_own_thresholds() ? 2 : 1;

  const auto context = execution_on(arguments.threads);
  const auto speech = features_for_selection(arguments, context);
  const auto plan =
      arguments.client.empty()
          ? sayso::speaker_independent_plan(speech, planning)
          : sayso::speaker_dependent_plan(takes_of_client(speech, arguments.client), speech, planning);
  const auto world = sayso::dtw_scorer<>::train(speech, dtw_system_options(), context);
  const any_search search = searches(arguments.rounds).at(arguments.search);
  const auto selection =
      arguments.fixed_alignment
          ? sayso::select_subset(search, sayso::fixed_alignment_matcher{world}, plan, options, context)
          : sayso::select_subset(search, sayso::dtw_matcher{world}, plan, options, context);

  if (!arguments.output.empty()) sayso::io::write_file(arguments.output, report::selection_file(selection));
  if (!arguments.plot.empty())
    sayso::io::write_file(arguments.plot,
                          report::svg(report::selection_plots(selection, options.criterion)).source());
  std::cerr << progress_bar::erase_line();
  if (selection.chosen().held_out_false_reject > 0.5)
    warn("this criterion's threshold rejects ", report::percent(selection.chosen().held_out_false_reject, 0),
         " of the true speakers' trials, so its false accepts say little; try --criterion smooth");
  if (arguments.output == "-" || arguments.plot == "-") return;
  if (arguments.as_json) {
    print(report::as_json(selection, options.criterion));
    return;
  }
  std::cout << sayso::message("Search: ", arguments.search, ". Criterion: ", options.criterion.name,
                              ". Trials: ", plan.all.count(&sayso::model_trials::targets), " target, ",
                              plan.all.count(&sayso::model_trials::impostors),
                              " impostor. Subsets costed: ", selection.evaluations, ".\n\n",
                              report::as_text(report::selection_table(selection, options.criterion)),
                              "\n* Chosen: ", selection.chosen().subset.size(), " of ", plan.all.features(),
                              " features, by the least cost on held-out trials (the mean of ",
                              plan.folds.size(), " folds, as is the EER).\n");
}

}  // namespace

void add_select(CLI::App& program) {
  const auto [options, arguments] = add_command(
      program, "select", "Choose the features of --system dtw that verify best",
      "sayso select --background background.tsv --output features.tsv --plot features.svg\n"
      "  sayso train --system dtw --features features.tsv --background background.tsv --output world.sayso",
      select_subset);
  const auto count = CLI::Range(0, 1'000'000'000).description("");
  options
      .add_option("--background", arguments.background,
                  "A list (path, speaker, text, session) or a folder speaker/phrase/take")
      ->type_name("LIST")
      ->required();
  options
      .add_option("--output", arguments.output, "Write the best subset of each size, for `train --features`")
      ->type_name("FILE");
  options.add_option("--plot", arguments.plot, "Write an SVG of error against subset size")
      ->type_name("FILE");
  options.add_option("--search", arguments.search, "The strategy")
      ->check(CLI::IsMember(searches()))
      ->capture_default_str();
  options.add_option("-l,--add", arguments.rounds.add, "The l of plus-l-take-away-r (default: 2)")
      ->check(count);
  options.add_option("-r,--remove", arguments.rounds.remove, "The r of plus-l-take-away-r (default: 1)")
      ->check(count);
  options
      .add_option("--criterion", arguments.criterion,
                  "What to minimise; `paper` and `leave-one-out` are false accepts at those thresholds")
      ->check(CLI::IsMember(selection_criteria()))
      ->capture_default_str();
  options.add_option("--min-size", arguments.sizes.min_size, "The fewest features (default: 1)")
      ->check(count);
  options.add_option("--max-size", arguments.sizes.max_size, "The most features (default: all)")
      ->check(count);
  options.add_option("--keep", arguments.kept, "Features, counted from 0, that every subset must have")
      ->delimiter(',')
      ->check(count);
  options
      .add_option("--client", arguments.client, "Select for this one speaker of the list, not for everybody")
      ->type_name("SPEAKER");
  options.add_flag("--fixed-alignment", arguments.fixed_alignment,
                   "Align once on all features, not anew for each subset");
  options.add_option("--folds", arguments.plan.folds, "Groups of speakers held out in turn (default: 3)")
      ->check(count);
  options.add_option("--max-trials", arguments.plan.most_trials, "Trials in one search (default: 8000)")
      ->check(count);
  options
      .add_option("--max-cells", arguments.plan.most_cells,
                  "Pairs of frames in those trials, which sets the time (default: 1e8)")
      ->check(CLI::PositiveNumber.description(""));
  options.add_option("--seed", arguments.plan.seed, "For the folds and the sample of trials (default: 0)");
  add_sample_rate(options, arguments.sample_rate_hz);
  add_threads(options, arguments.threads);
  add_json(options, arguments.as_json);
}

}  // namespace cli

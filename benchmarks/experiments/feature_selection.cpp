// Repeats the experiment of Pandit, Kittler and Matas. Prints a table and writes Figure 1 for each criterion.
//
//     experiment_feature_selection FOLDER [paper|leave-one-out|eer|smooth]...
#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "../../examples/cli/report/plot.hpp"
#include "sayso/core/tbb_executor.hpp"
#include "sayso/io/output_file.hpp"
#include "sayso/selection.hpp"
#include "selection_clients.hpp"

namespace {

namespace report = cli::report;
using scorer = sayso::dtw_scorer<>;
using models_of = std::span<const sayso::model_scores>;

constexpr std::size_t features = 20;
constexpr std::size_t papers_size = 15;

scorer papers_scorer() {
  return scorer::train({}, {.front_end = sayso::pandit_front_end(), .learn_from = sayso::variability::takes});
}

struct outcome {
  sayso::error_rates rates;
  std::vector<sayso::trial_scores> clients;  ///< Z-normalised by the impostors of selection

  [[nodiscard]] double equal_error_rate() const { return sayso::equal_error_rate(sayso::pooled(clients)); }
};

/// One criterion on one corpus.
class experiment {
 public:
  experiment(const experiments::selection_data& data, const sayso::selection_criterion& criterion,
             const sayso::execution& context)
      : data_(data), criterion_(criterion), context_(context) {
    for (const auto& client : data.clients) {
      verifiers_.emplace_back(matcher{papers_scorer()},
                              sayso::selection_trials{data.speech, client.verification}, criterion, context);
      auto cohort = client.verification;
      for (std::size_t model = 0; model < cohort.size(); ++model)
        cohort[model].impostors = client.selection[model].impostors;
      cohorts_.emplace_back(matcher{papers_scorer()}, sayso::selection_trials{data.speech, cohort},
                            sayso::smooth_criterion(), context);
    }
  }

  /// One search for all the clients, or one for each.
  template <class Matcher, class Search>
  [[nodiscard]] std::vector<sayso::search_result> select(const Search& search, bool each_alone,
                                                         const sayso::search_options& sizes) const {
    const std::size_t group = each_alone ? 1 : data_.clients.size();
    return context_.map("clients", data_.clients.size() / group, [&](std::size_t index) {
      sayso::selection_trials trials{data_.speech, {}};
      for (const auto& client : std::span(data_.clients).subspan(index * group, group))
        for (const auto& model : client.selection)
          for (const auto& each : model.targets.empty() && !criterion_.uses_own_thresholds()
                                      ? leave_one_out(model)
                                      : std::vector{model})
            trials.models.push_back(each);
      return sayso::search_subsets(
          search, sayso::selection_objective(Matcher{papers_scorer()}, trials, criterion_, context_),
          features, sizes, context_);
    });
  }

  [[nodiscard]] outcome verify(std::span<const sayso::search_result> found, std::size_t size) const {
    outcome result;
    const auto clients = static_cast<double>(verifiers_.size());
    for (std::size_t client = 0; client < verifiers_.size(); ++client) {
      const auto subset = size == features ? sayso::feature_subset::all(features)
                                           : found[client % found.size()].of_size(size).subset;
      const auto scales = cohorts_[client].measured(subset, [](models_of models) {
        std::vector<sayso::detail::standardiser> each;
        for (const auto& model : models) each.emplace_back(model.impostors);
        return each;
      });
      verifiers_[client].measured(subset, [&](models_of models) {
        const auto rates = sayso::error_rates_at_own_thresholds(models);
        result.rates.false_accept += rates.false_accept / clients;
        result.rates.false_reject += rates.false_reject / clients;
        std::vector<double> targets;
        std::vector<double> impostors;
        for (std::size_t model = 0; model < models.size(); ++model) {
          for (const double score : models[model].targets) targets.push_back(scales[model](score));
          for (const double score : models[model].impostors) impostors.push_back(scales[model](score));
        }
        result.clients.push_back({targets, impostors});
      });
    }
    return result;
  }

  [[nodiscard]] std::string cell(const outcome& result) const {
    if (criterion_.uses_own_thresholds())
      return report::fixed(100 * result.rates.false_accept, 1) + " / " +
             report::fixed(100 * result.rates.false_reject, 1);
    const auto change = sayso::equal_error_rate_difference(result.clients, verify({}, features).clients);
    return report::fixed(100 * result.equal_error_rate(), 1) +
           (change.high < 0 || change.low > 0 ? " †" : "");
  }

  [[nodiscard]] report::plot figure(std::span<const sayso::search_result> shared,
                                    std::span<const sayso::search_result> own) const {
    const bool at_threshold = criterion_.uses_own_thresholds();
    report::plot chart{data_.name,
                       {"Features", report::scale::counts, 0, features},
                       {at_threshold ? "Error rate" : "EER", report::scale::percent, 0}};
    chart.data = {
        {at_threshold ? "FA, verification" : "verification", {}, report::mark::dotted_line},
        {at_threshold ? "FA, selection" : criterion_.name + " cost, selection", {}, report::mark::dashes},
        {at_threshold ? "FR, verification" : "verification, a subset for each client", {}}};
    for (std::size_t size = 1; size <= features; ++size) {
      const outcome result = verify(shared, size);
      const auto x = static_cast<double>(size);
      chart.data[0].points.push_back(
          {x, at_threshold ? result.rates.false_accept : result.equal_error_rate()});
      chart.data[1].points.push_back({x, shared[0].of_size(size).cost.value});
      chart.data[2].points.push_back(
          {x, at_threshold ? result.rates.false_reject : verify(own, size).equal_error_rate()});
    }
    return chart;
  }

  using matcher = sayso::dtw_matcher<scorer>;

 private:
  const experiments::selection_data& data_;
  const sayso::selection_criterion& criterion_;
  const sayso::execution& context_;
  std::vector<sayso::selection_objective<matcher>> verifiers_;
  std::vector<sayso::selection_objective<matcher>> cohorts_;
};

void run(std::span<const experiments::selection_data> corpora, const sayso::selection_criterion& criterion,
         const std::filesystem::path& folder, const sayso::execution& context) {
  std::vector<std::string> rows{"| Search |",
                                "|---|",
                                "| none: all 20 |",
                                "| plus 2, take away 1 |",
                                "| the same, fixed alignment |",
                                "| plus 1, take away 2 |",
                                "| forward |",
                                "| backward |",
                                "| floating forward |",
                                "| floating backward |"};
  std::vector<report::plot> figures;
  for (const auto& data : corpora) {
    const experiment trial(data, criterion, context);
    std::vector<sayso::search_result> shared;
    for (const bool each_alone : {false, true}) {
      auto row = rows.begin();
      *row++ += ' ' + data.name + (each_alone ? ", each |" : ", all |");
      *row++ += "--:|";
      const auto add = [&](std::span<const sayso::search_result> found) {
        *row++ += ' ' + trial.cell(trial.verify(found, found.empty() ? features : papers_size)) + " |";
      };
      using matcher = experiment::matcher;
      const sayso::search_options to_size{papers_size, papers_size};
      const auto papers = trial.select<matcher>(sayso::plus_l_take_away_r{2, 1}, each_alone, {});
      add({});
      add(papers);
      add(trial.select<sayso::fixed_alignment_matcher<scorer>>(sayso::plus_l_take_away_r{2, 1}, each_alone,
                                                               {}));
      add(trial.select<matcher>(sayso::plus_l_take_away_r{1, 2}, each_alone, to_size));
      add(trial.select<matcher>(sayso::sequential_forward{}, each_alone, to_size));
      add(trial.select<matcher>(sayso::sequential_backward{}, each_alone, to_size));
      add(trial.select<matcher>(sayso::floating_forward{}, each_alone, to_size));
      add(trial.select<matcher>(sayso::floating_backward{}, each_alone, to_size));
      if (each_alone)
        figures.push_back(trial.figure(shared, papers));
      else
        shared = papers;
    }
  }
  std::cout << "\nCriterion: " << criterion.name << "\n\n";
  for (const auto& row : rows) std::cout << row << std::endl;
  sayso::io::write_file(folder / ("selection-" + criterion.name + ".svg"),
                        report::svg(figures, {340, 290, 3}).source());
}

}  // namespace

int main(int argc, char** argv) try {
  sayso::require(argc >= 2, "usage: experiment_feature_selection FOLDER [paper|leave-one-out|eer|smooth]...");
  const std::vector<std::string> wanted(argv + 2, argv + argc);
  const sayso::execution context{sayso::tbb_executor()};
  std::vector<experiments::selection_data> corpora;
  for (const auto& [name, list] : {std::pair("Sentence", "digit-sentences.tsv"),
                                   {"Digits", "digit-words.tsv"},
                                   {"Phone", "phone.tsv"}}) {
    corpora.push_back(experiments::load_selection_data(name, list, context));
    std::cout << name << ": " << corpora.back().clients.size() << " clients, " << corpora.back().speech.size()
              << " usable recordings\n";
  }
  for (const auto& criterion : {sayso::false_accept_criterion(sayso::threshold_rule::training_takes),
                                sayso::false_accept_criterion(sayso::threshold_rule::leave_one_out),
                                sayso::equal_error_criterion(), sayso::smooth_criterion()})
    if (wanted.empty() || std::ranges::count(wanted, criterion.name) > 0)
      run(corpora, criterion, argv[1], context);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

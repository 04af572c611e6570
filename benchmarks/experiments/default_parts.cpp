// What each part of the default verifier contributes. The argument is the folder in which
// benchmarks/accuracy/measure.py has left its worlds.
#include <array>
#include <cstddef>
#include <exception>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/protocol_lists.hpp"
#include "sayso/io/model_file.hpp"
#include "sayso/verification/default_verifier.hpp"

namespace {

/// The four voice parts, the phrase part's plain warping, and the first part with no cohort.
using part_scores = std::array<double, 6>;

struct mix {
  std::string_view name;
  part_scores weights;
};

constexpr std::array<mix, 11> mixes{{{"Plain warping, no cohort", {0, 0, 0, 0, 1, 0}},
                                     {"Formant warping, no cohort", {0, 0, 0, 0, 0, 1}},
                                     {"Formant warping", {1, 0, 0, 0}},
                                     {"Formant supervector", {0, 1, 0, 0}},
                                     {"Harmonic warping", {0, 0, 1, 0}},
                                     {"Colour supervector", {0, 0, 0, 1}},
                                     {"All but formant warping", {0, 3, 2, 2}},
                                     {"All but the formant supervector", {3, 0, 2, 2}},
                                     {"All but harmonic warping", {3, 3, 0, 2}},
                                     {"All but the colour supervector", {3, 3, 2, 0}},
                                     {"All four", {3, 3, 2, 2}}}};

part_scores sum_over_words(const sayso::default_parts& parts,
                           const sayso::default_scorer::speaker_model& speaker,
                           const sayso::default_scorer::prepared& attempt, sayso::workspace& scratch) {
  part_scores sums{};
  for (const auto& [word, piece] : attempt) {
    const auto& model = speaker.at(word);
    const auto scores = parts.score_parts(model, piece, scratch);
    for (std::size_t part = 0; part < scores.size(); ++part) sums.at(part) += scores.at(part).speaker;
    sums.back() +=
        parts.part<0>().inner().score(std::get<0>(*model).inner, std::get<0>(*piece).inner, scratch);
  }
  return sums;
}

/// Each mix's EER against impostors, in percent.
std::vector<double> error_rates(const std::filesystem::path& work, const std::string& fold) {
  experiments::protocol_lists lists(fold);
  std::erase_if(lists.trials,
                [](const auto& trial) { return trial.label != "target" && trial.label != "impostor"; });
  const auto verifier = sayso::io::load<sayso::default_verifier>(work / (fold + ".sayso"));
  const auto& world = verifier.inner();
  const auto speakers = lists.enrol(world);
  std::map<std::size_t, sayso::default_scorer::prepared> attempts;
  std::vector<std::vector<double>> scores(mixes.size());
  sayso::workspace scratch;
  for (const auto& trial : lists.trials) {
    const auto parts = sayso::if_usable([&] {
      if (!attempts.contains(trial.attempt))
        attempts.emplace(trial.attempt, world.prepare(lists.attempts[trial.attempt]));
      return sum_over_words(world.inner(), speakers.at(trial.model), attempts.at(trial.attempt), scratch);
    });
    for (std::size_t i = 0; i < mixes.size(); ++i)
      scores[i].push_back(
          parts ? std::inner_product(parts->begin(), parts->end(), mixes.at(i).weights.begin(), 0.0)
                : sayso::unscorable_score);
  }
  std::vector<double> rates;
  rates.reserve(scores.size());
  for (const auto& each : scores)
    rates.push_back(100 * sayso::equal_error_rate(sayso::pooled(lists.by_speaker(each))));
  return rates;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    sayso::require(count == 2, "usage: experiment_default_parts WORK_FOLDER");
    std::vector<std::vector<double>> folds;
    std::cout << "| Speaker score |";
    for (const std::string protocol :
         {"phone-word", "phone-sentence", "digit-word", "digit-string", "commands"}) {
      std::cout << ' ' << protocol << " |";
      for (const char* fold : {"-a", "-b"}) folds.push_back(error_rates(arguments[1], protocol + fold));
    }
    std::cout << "\n|---|---|---|---|---|---|\n" << std::fixed << std::setprecision(1);
    for (std::size_t i = 0; i < mixes.size(); ++i) {
      std::cout << "| " << mixes.at(i).name << " |";
      for (std::size_t a = 0; a < folds.size(); a += 2)
        std::cout << ' ' << std::midpoint(folds[a][i], folds[a + 1][i]) << " |";
      std::cout << '\n';
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

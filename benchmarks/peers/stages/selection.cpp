#include "sayso/selection.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "export.hpp"
#include "sayso/io/audio_file.hpp"

namespace {
constexpr std::size_t features = 20;
}

/// Writes the paper's features of a word, and returns how many frames they have.
SAYSO_EXPORT word_features(const char* path, double start_seconds, double end_seconds, float* out) {
  const auto series =
      sayso::pandit_front_end()(sayso::io::read_audio(path, {8000, start_seconds, end_seconds}));
  std::ranges::copy(series.storage(), out);
  return static_cast<double>(series.shape(0));
}

/// The words are `shots` of each speaker in turn. For each of the first `clients` speakers, their first shot
/// is the template, their others are targets, and everybody else's are impostors. Writes the cost at each
/// size.
SAYSO_EXPORT forward_search(const float* values, const std::size_t* frames, std::size_t words,
                            std::size_t shots, std::size_t clients, double* costs) {
  sayso::selection_trials trials;
  for (const std::size_t length : std::span(frames, words)) {
    trials.utterances.push_back({to_matrix(sayso::frames_view(values, length, features))});
    values += length * features;
  }
  for (std::size_t client = 0; client < clients; ++client) {
    auto& model = trials.models.emplace_back(sayso::model_trials{{client * shots}});
    for (std::size_t word = 0; word < words; ++word)
      if (word != client * shots) (word / shots == client ? model.targets : model.impostors).push_back(word);
  }
  const sayso::dtw_matcher matcher{sayso::dtw_scorer<sayso::squared_euclidean, sayso::symmetric1>::train({})};
  const sayso::selection_objective objective(matcher, trials);
  for (const auto& best : sayso::search_subsets(sayso::sequential_forward{}, objective, features).best)
    *costs++ = best.cost.value;
  return 0;
}

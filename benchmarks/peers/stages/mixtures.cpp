#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "export.hpp"
#include "sayso/discriminant.hpp"
#include "sayso/gmm.hpp"
#include "sayso/hmm.hpp"

namespace {

using std::size_t;

/// `values` holds the weights, the means and the variances.
sayso::gaussian_mixture<> mixture_from(const float* values, size_t components, size_t features) {
  const auto table = [&](size_t index) {
    return sayso::to_matrix(
        sayso::frames_view(values + components * (1 + index * features), components, features));
  };
  return sayso::gaussian_mixture<>({{values, values + components}, table(0), table(1)});
}

}  // namespace

SAYSO_EXPORT likelihood(const float* values, size_t components, const float* series, size_t frames,
                        size_t features, float* results) {
  sayso::mixture_workspace<> scratch;
  mixture_from(values, components, features)
      .log_likelihoods({series, frames, features}, {results, frames}, scratch);
  return 0;
}

SAYSO_EXPORT em(const float* values, size_t components, const float* series, size_t frames, size_t features,
                float* means) {
  const auto mixture = mixture_from(values, components, features);
  const auto statistics = sayso::statistics_of(mixture, {series, frames, features});
  std::ranges::copy(sayso::maximise(mixture, statistics, std::vector(features, 1e-3)).means().storage(),
                    means);
  return 0;
}

/// Left to right, free to end in any state, as hmmlearn is.
SAYSO_EXPORT viterbi(const float* values, size_t states, size_t components, double stay, const float* series,
                     size_t frames, size_t features, std::uint32_t* path) {
  std::vector<sayso::word_state<>> emitters;
  sayso::state_graph graph;
  for (std::uint32_t j = 0; j < states; ++j) {
    emitters.push_back({mixture_from(values + j * components * (1 + 2 * features), components, features)});
    graph.push_back({j, j == 0 ? 0 : sayso::impossible, 0, {{j, j + 1 == states ? 0 : std::log(stay)}}});
    if (j > 0) graph.back().incoming.push_back({j - 1, std::log1p(-stay)});
  }
  sayso::hmm_workspace<> scratch;
  scratch.add_states(emitters);
  const double best =
      sayso::viterbi(graph, scratch.log_emissions({series, frames, features}), scratch.search);
  std::ranges::copy(scratch.search.path, path);
  return best;
}

/// The first `targets` vectors are the speaker's.
SAYSO_EXPORT lda(const double* values, size_t targets, size_t count, size_t size, double* weights) {
  const sayso::frames_view vectors(values, count, size);
  const auto line = sayso::fit_lda(sayso::moments_of(vectors.slice(0, targets)),
                                   sayso::moments_of(vectors.slice(targets, count)));
  std::ranges::copy(line.weights, weights);
  return 0;
}

#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <type_traits>
#include <vector>

#include "sayso/hmm/alignment.hpp"

namespace sayso {

/// The mixture-likelihood profile (eq. 6 of Li et al.): for each state in turn, and each of its Gaussians,
/// the mean of log N(frame) over the state's frames. Mixture weights play no part.
template <std::floating_point T>
std::vector<double> likelihood_profile(const word_model<T>& model,
                                       std::type_identity_t<frames_view<T>> series,
                                       const aligned_word& aligned) {
  const auto& boundaries = aligned.boundaries;
  require(boundaries.size() == model.states().size() + 1, "the alignment is not that of a word of ",
          model.states().size(), " states");
  std::vector<double> profile;
  mixture_workspace<T> scratch;
  for (std::size_t j = 0; j < model.states().size(); ++j) {
    require(boundaries[j] < boundaries[j + 1] && boundaries[j + 1] <= series.frames(), "state ", j,
            " has no frames");
    const auto& mixture = model.states()[j].mixture;
    const auto frames = series.slice(boundaries[j], boundaries[j + 1]);
    std::vector<double> sums(mixture.components());
    mixture.for_each_block(frames, scratch, [&](std::size_t /*first*/, frames_view<T> block) {
      for (std::size_t m = 0; m < sums.size(); ++m)
        sums[m] = std::accumulate(scratch.block.terms(m), scratch.block.terms(m) + block.frames(), sums[m]);
    });
    for (std::size_t m = 0; m < sums.size(); ++m)
      profile.push_back(sums[m] / static_cast<double>(frames.frames()) - std::log(mixture.weights()[m]));
  }
  return profile;
}

}  // namespace sayso

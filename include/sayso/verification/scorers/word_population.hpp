// What the background's speakers tell NDA about one word.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sayso/discriminant/fit.hpp"

namespace sayso::detail {

struct word_population {
  moments impostors{};  ///< m_I and R_I
  compensation group{};
  double weight = 1;  ///< u of eq. 7

  /// One matrix of profiles for each speaker. Unless `impostor_takes` is 0, only that many of each speaker's
  /// give R_I, and the rest give R_CI.
  static word_population of(std::span<const matrix<double>> speakers, std::size_t impostor_takes) {
    word_population population{.group = compensation_from(speakers)};
    const std::size_t size = population.group.total.shape(0);
    std::array<std::vector<double>, 2> parts;
    for (const frames_view<double> takes : speakers) {
      for (std::size_t take = 0; take < takes.frames(); ++take) {
        auto& part = parts.at(impostor_takes == 0 || take < impostor_takes ? 0 : 1);
        part.insert(part.end(), takes[take].begin(), takes[take].end());
      }
    }
    population.impostors = moments_of({parts[0].data(), parts[0].size() / size, size});
    if (!parts[1].empty())
      population.group.total = moments_of({parts[1].data(), parts[1].size() / size, size}).covariance;
    return population;
  }

  static void fields(auto& self, auto&& visit) {
    visit("impostors", self.impostors);
    visit("group", self.group);
    visit("weight", self.weight);
  }
};

/// (mean target - mean impostor) / variance of a word's NDA scores: the slope of their log-likelihood ratio,
/// and so the best weight in a sum over independent words. Each half of the speakers is scored with the other
/// half as its population. Nothing if too few speakers repeat the word.
template <covariance_policy Covariance>
std::optional<double> word_reliability(std::span<const matrix<double>> speakers, const Covariance& covariance,
                                       std::size_t impostor_takes) {
  constexpr std::size_t least_targets = 8;
  constexpr double least_slope = 1e-3;  // a word that tells nothing must not count the wrong way
  const std::array halves{speakers.first(speakers.size() / 2), speakers.subspan(speakers.size() / 2)};
  if (halves[0].size() < 2) return std::nullopt;
  std::vector<double> targets;
  std::vector<double> impostors;
  for (std::size_t half = 0; half < 2; ++half) {
    const auto population = word_population::of(halves.at(1 - half), impostor_takes);
    for (const frames_view<double> own : halves.at(half)) {
      const std::size_t enrolled = own.frames() / 2;
      if (enrolled == 0) continue;
      const auto line =
          fit_nda(moments_of(own.slice(0, enrolled)), population.impostors, covariance, population.group);
      for (const frames_view<double> talker : halves.at(half))
        for (std::size_t take = talker.frames() / 2; take < talker.frames(); ++take)
          (talker.data() == own.data() ? targets : impostors).push_back(line(talker[take]));
    }
  }
  if (targets.size() < least_targets) return std::nullopt;
  const moments first = moments_of({targets.data(), targets.size(), 1});
  const moments second = moments_of({impostors.data(), impostors.size(), 1});
  const double slope =
      2 * (first.mean[0] - second.mean[0]) / (first.covariance(0, 0) + second.covariance(0, 0));
  if (!std::isfinite(slope)) return std::nullopt;
  return std::max(slope, least_slope);
}

}  // namespace sayso::detail

// Series that are not speech: people drawing the same gesture with a six-channel motion sensor.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/core/utterance.hpp"

namespace synthetic {

/// Channels 1 and 4 follow each person's own movement, at a pace that varies. The other four drift at random.
inline sayso::matrix<float> gesture(std::uint64_t person, std::uint64_t take) {
  constexpr std::size_t channels = 6;
  sayso::random_source habits(person);
  sayso::random_source today(1000 * (person + 1) + take);
  const std::size_t frames = 30 + today.below(12);
  const double pace = today.uniform(0.8, 1.25);
  auto series = sayso::zero_matrix(frames, channels);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    sayso::random_source& source = channel == 1 || channel == 4 ? habits : today;
    const double slow = source.normal();
    const double fast = source.normal();
    for (std::size_t frame = 0; frame < frames; ++frame) {
      const double time = std::pow(static_cast<double>(frame) / static_cast<double>(frames), pace);
      sayso::row_of(series, frame)[channel] =
          static_cast<float>(slow * std::sin(6 * time) + fast * std::cos(11 * time) + 0.4 * today.normal());
    }
  }
  return series;
}

/// `takes` gestures by each of the people from `first` on.
inline std::vector<sayso::utterance> gestures(std::uint64_t first, std::uint64_t people,
                                              std::uint64_t takes) {
  std::vector<sayso::utterance> result;
  for (std::uint64_t person = first; person < first + people; ++person)
    for (std::uint64_t take = 0; take < takes; ++take)
      result.push_back({gesture(person, take), "circle", "person " + std::to_string(person)});
  return result;
}

}  // namespace synthetic

// Gaussian "speakers" and a user-written scorer for them: error rates can be measured on thousands in a
// blink.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sayso/core.hpp"
#include "sayso/verification/scorer.hpp"

namespace support {

inline constexpr std::size_t toy_features = 6;

/// Two frames: the speaker's point plus the phrase's, then the speaker's point less the phrase's.
inline sayso::utterance toy_take(std::uint64_t speaker, const std::string& text, std::uint64_t take) {
  sayso::random_source voice(speaker);
  sayso::random_source phrase(sayso::fingerprint_of(text));
  sayso::random_source noise(sayso::fingerprint_of(text, speaker * 1000 + take));
  auto frames = sayso::zero_matrix(2, toy_features);
  for (std::size_t i = 0; i < toy_features; ++i) {
    const double centre = voice.normal();
    const double offset = phrase.normal();
    frames(0, i) = static_cast<float>(centre + offset + 0.4 * noise.normal());
    frames(1, i) = static_cast<float>(centre - offset + 0.4 * noise.normal());
  }
  return {frames, text, sayso::message("speaker ", speaker)};
}

inline std::vector<sayso::utterance> toy_takes(std::uint64_t speaker, const std::string& text,
                                               std::uint64_t count) {
  std::vector<sayso::utterance> takes;
  for (std::uint64_t take = 0; take < count; ++take) takes.push_back(toy_take(speaker, text, take));
  return takes;
}

/// Speakers 0, 1, ... say "red" and "green" six times each.
inline std::vector<sayso::utterance> toy_background(std::uint64_t speakers) {
  std::vector<sayso::utterance> background;
  for (std::uint64_t speaker = 0; speaker < speakers; ++speaker)
    for (const char* text : {"red", "green"})
      for (auto& take : toy_takes(speaker, text, 6)) background.push_back(std::move(take));
  return background;
}

/// Compares the sum of the first and last frames for the speaker, and their difference for the phrase.
struct toy_scorer {
  struct options {
    std::size_t features = toy_features;  ///< how many of them it looks at
  };
  using prepared = std::array<double, 2 * toy_features>;
  using speaker_model = prepared;

  std::size_t features = 0;

  static toy_scorer train(std::span<const sayso::utterance> /*background*/, const options& settings,
                          const sayso::execution& /*context*/) {
    return {settings.features};
  }

  [[nodiscard]] prepared prepare(const sayso::utterance& spoken) const {
    const sayso::frames_view<float> frames = *spoken.speech.features();
    prepared point{};
    for (std::size_t i = 0; i < features; ++i) {
      point.at(i) = frames[0][i] + frames[frames.frames() - 1][i];
      point.at(toy_features + i) = frames[0][i] - frames[frames.frames() - 1][i];
    }
    return point;
  }

  [[nodiscard]] static speaker_model enrol(std::span<const prepared> takes) {
    speaker_model mean{};
    for (const auto& take : takes)
      for (std::size_t i = 0; i < mean.size(); ++i)
        mean.at(i) += take.at(i) / static_cast<double>(takes.size());
    return mean;
  }

  [[nodiscard]] static sayso::evidence score(const speaker_model& model, const prepared& attempt) {
    std::array<double, 2> squares{};
    for (std::size_t i = 0; i < model.size(); ++i)
      squares.at(i / toy_features) += std::pow(model.at(i) - attempt.at(i), 2);
    return {-squares[0], -squares[1]};
  }

  static void fields(auto& self, auto&& visit) { visit("features", self.features); }
};

}  // namespace support

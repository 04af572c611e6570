// Made-up voices from a small formant synthesiser, so that examples and tests need no recordings.
// They are far easier to tell apart than people are: never take an accuracy figure from them.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/core/fingerprint.hpp"
#include "sayso/core/random.hpp"
#include "sayso/core/utterance.hpp"

namespace synthetic {

inline constexpr int sample_rate_hz = 8000;

using formants = std::array<double, 4>;

class voice {
 public:
  /// Each number gives another voice.
  explicit voice(std::uint64_t number) : number_(number) {
    sayso::random_source random(number);
    pitch_hz_ = random.uniform(90, 220);
    tilt_ = random.uniform(0.6, 0.95);
    const double tract = random.uniform(0.88, 1.12);
    for (double& scale : formant_scales_) scale = tract * random.uniform(0.94, 1.06);
  }

  /// Any words will do: each gets its own run of vowels. Takes differ in pace, pitch and noise.
  [[nodiscard]] sayso::utterance say(std::string_view text, std::uint64_t take = 0) const {
    sayso::random_source random(sayso::fingerprint_of(text, number_ * 1000 + take));
    std::vector<float> samples(sample_rate_hz / 10);
    for (const auto& word : sayso::words_of(text)) {
      add_word(word, random, samples);
      samples.resize(samples.size() + sample_rate_hz / 10);
    }
    for (float& sample : samples) sample += static_cast<float>(3e-4 * random.normal());
    return {sayso::audio{std::move(samples), sample_rate_hz}, std::string(text),
            "voice-" + std::to_string(number_)};
  }

 private:
  static constexpr std::size_t vowels_a_word = 4;

  void add_word(const std::string& word, sayso::random_source& random, std::vector<float>& samples) const {
    sayso::random_source spelling(sayso::fingerprint_of(word));
    std::array<formants, vowels_a_word> vowels{};
    for (formants& vowel : vowels) {
      vowel = {spelling.uniform(280, 800), spelling.uniform(950, 2100), spelling.uniform(2300, 2800), 3300};
      for (std::size_t k = 0; k < vowel.size(); ++k)
        vowel[k] *= formant_scales_[k] * random.uniform(0.99, 1.01);
    }
    const auto length = static_cast<std::size_t>(random.uniform(0.36, 0.48) * sample_rate_hz);
    const double pitch_hz = pitch_hz_ * random.uniform(0.95, 1.05);
    std::array<std::array<double, 2>, 4> resonators{};
    double phase = 0;
    double glottis = 0;
    for (std::size_t n = 0; n < length; ++n) {
      const double time = static_cast<double>(n) / static_cast<double>(length);
      phase += pitch_hz * (1.1 - 0.2 * time) / sample_rate_hz;
      glottis = tilt_ * glottis + std::floor(phase) + 0.02 * random.normal();
      phase -= std::floor(phase);
      const double position = time * (vowels_a_word - 1);
      const auto vowel = static_cast<std::size_t>(position);
      double value = glottis;
      for (std::size_t k = 0; k < resonators.size(); ++k) {
        // y[n] = x[n] + 2 r cos(w) y[n - 1] - r^2 y[n - 2]
        constexpr double radius = 0.96;
        const double hz = std::lerp(vowels[vowel][k], vowels[vowel + 1][k], position - std::floor(position));
        auto& [last, before] = resonators[k];
        value += 2 * radius * std::cos(2 * std::numbers::pi * hz / sample_rate_hz) * last -
                 radius * radius * before;
        before = std::exchange(last, value);
      }
      samples.push_back(static_cast<float>(0.04 * value * std::sqrt(std::sin(std::numbers::pi * time))));
    }
  }

  std::uint64_t number_;
  double pitch_hz_;
  double tilt_;
  formants formant_scales_{};
};

/// Voices 100, 101, ... each say every text `takes` times.
inline std::vector<sayso::utterance> background(const std::vector<std::string>& texts,
                                                std::uint64_t voices = 12, std::uint64_t takes = 4) {
  std::vector<sayso::utterance> utterances;
  for (std::uint64_t number = 100; number < 100 + voices; ++number)
    for (const auto& text : texts)
      for (std::uint64_t take = 0; take < takes; ++take) utterances.push_back(voice(number).say(text, take));
  return utterances;
}

}  // namespace synthetic

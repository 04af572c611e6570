// A front end for comparing words: the coarse spectrum of a third of a second around each loud frame.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/positions.hpp"
#include "sayso/detail/linear_algebra.hpp"
#include "sayso/features/filter_energies.hpp"
#include "sayso/features/front_end.hpp"
#include "sayso/features/loudness.hpp"

namespace sayso {

/// How the speech lies in its recording.
struct speech_timing {
  double seconds = 0;        ///< from its first frame to its last; a pause counts for at most 0.2 s
  double seconds_after = 0;  ///< from its last frame to the end of the recording
  bool ends_loud = false;    ///< the recording does, as if it were cut off

  static void fields(auto& self, auto&& visit) {
    visit("seconds", self.seconds);
    visit("seconds_after", self.seconds_after);
    visit("ends_loud", self.ends_loud);
  }
};

struct weighted_features : located_features {
  std::vector<float> weights{};  ///< how much each frame counts: above 0, and 1 for the loudest
  speech_timing timing{};
};

/// A front end whose `f.weigh(audio)` gives the frames of `f(audio)` with their weights.
template <class F>
concept weighing_extractor = feature_extractor<F> && requires(const F& front, const audio& sound) {
  { front.weigh(sound) } -> std::same_as<weighted_features>;
};

/// Runs the front end on audio. Features computed elsewhere all count alike, for 10 ms each, and are taken to
/// be whole.
template <weighing_extractor FrontEnd>
weighted_features weighted_features_of(const FrontEnd& front, const recording& speech) {
  if (const audio* sound = speech.sound()) return front.weigh(*sound);
  auto features = features_of(front, speech);
  const std::size_t frames = features.shape(0);
  const speech_timing timing{.seconds = static_cast<double>(frames) / 100, .seconds_after = 1};
  return {{std::move(features), {}}, std::vector<float>(frames, 1), timing};
}

namespace detail {

inline constexpr std::array<std::ptrdiff_t, 9> context_offsets{-15, -9, -6, -3, 0, 3, 6, 9, 15};

/// For each kept frame, the frames at every offset from it, side by side. Beyond the ends lie `before` and
/// `after`.
inline matrix<float> in_context(frames_view<float> all, std::span<const std::size_t> kept,
                                const float* before, const float* after) {
  auto result = matrix<float>::from_shape({kept.size(), context_offsets.size() * all.features()});
  float* next = result.data();
  for (const std::size_t t : kept)
    for (const std::ptrdiff_t offset : context_offsets) {
      const std::size_t other = t + static_cast<std::size_t>(offset);  // wraps around if negative
      const float* const outside = offset < 0 ? before : after;
      next = std::copy_n(other < all.frames() ? all[other].data() : outside, all.features(), next);
    }
  return result;
}

}  // namespace detail

struct phrase_front_end_options {
  int sample_rate_hz = 8000;
  mel_energies bank{};
  double masking_db = 28;     ///< a floor this far below the speech hides what noise would hide
  double below_peak_db = 28;  ///< frames further below the loudest are dropped

  bool operator==(const phrase_front_end_options&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("sample_rate_hz", self.sample_rate_hz);
    visit("bank", self.bank);
    visit("masking_db", self.masking_db);
    visit("below_peak_db", self.below_peak_db);
  }
};

/// A frame's weight is the cube root of its power, so that breath, clicks and echoes count for little.
class phrase_front_end {
 public:
  using options = phrase_front_end_options;

  phrase_front_end() : phrase_front_end(options{}) {}
  explicit phrase_front_end(const options& settings)
      : settings_(settings),
        energies_({settings.sample_rate_hz, {}, {.enabled = false}, settings.bank}),
        cosines_(zero_matrix(settings.bank.filters, cepstra)) {
    for (const double decibels : {settings.masking_db, settings.below_peak_db})
      require(decibels >= 0 && decibels <= 100, "masking_db and below_peak_db must be from 0 to 100, not ",
              decibels);
    for (std::size_t m = 0; m < settings.bank.filters; ++m)
      for (std::size_t n = 0; n < cepstra; ++n)
        row_of(cosines_, m)[n] = static_cast<float>(detail::cosine_basis(n, m, settings.bank.filters));
  }

  [[nodiscard]] const options& parameters() const { return settings_; }
  [[nodiscard]] int sample_rate_hz() const { return settings_.sample_rate_hz; }
  [[nodiscard]] static std::size_t dimension() { return detail::context_offsets.size() * cepstra; }

  [[nodiscard]] phrase_front_end at_rate(int hz) const {
    options changed = settings_;
    changed.sample_rate_hz = hz;
    return phrase_front_end(changed);
  }

  matrix<float> operator()(const audio& sound) const { return weigh(sound).features; }

  [[nodiscard]] located_features locate(const audio& sound) const {
    auto weighted = weigh(sound);
    return {std::move(weighted.features), std::move(weighted.centres)};
  }

  /// Features computed elsewhere lose their mean and gain context. Wide frames tend to hold their own.
  [[nodiscard]] static matrix<float> adapt(const matrix<float>& features) {
    constexpr std::size_t most_features = 40;
    auto centred = mean_normalisation{}(features);
    if (centred.shape(1) > most_features) return centred;
    const auto every = detail::first_positions(centred.shape(0));
    return detail::in_context(centred, every, centred.data(), row_of(centred, every.back()).data());
  }

  [[nodiscard]] weighted_features weigh(const audio& sound) const {
    constexpr double above_floor = 0.3;
    auto [energies, centres] = energies_.locate(sound);
    const auto decibels = detail::loudness_at(sound, centres);
    const float peak = std::ranges::max(decibels);
    std::vector<float> weights(decibels.size());
    std::ranges::transform(decibels, weights.begin(),
                           [peak](float level) { return power_ratio((level - peak) / 3); });
    const auto all = masked_cepstra(energies, weights);
    const float* const silence = row_of(all, weights.size()).data();  // so tight trimming changes nothing

    const auto kept = detail::loud_frames(decibels, settings_.below_peak_db, above_floor);
    weighted_features result{{detail::in_context(all, kept, silence, silence), {}}};
    for (const std::size_t t : kept) {
      result.centres.push_back(centres[t]);
      result.weights.push_back(weights[t]);
    }
    result.timing = timing_of(kept, decibels);
    return result;
  }

 private:
  static constexpr std::size_t cepstra = 14;

  static speech_timing timing_of(std::span<const std::size_t> kept, std::span<const float> decibels) {
    constexpr double frame_seconds = framing_options{}.hop_ms / 1000;
    constexpr std::size_t longest_pause = 20;
    constexpr float loud_db = 12;
    std::size_t frames = 1;
    for (std::size_t i = 1; i < kept.size(); ++i) frames += std::min(kept[i] - kept[i - 1], longest_pause);
    return {frame_seconds * static_cast<double>(frames),
            frame_seconds * static_cast<double>(decibels.size() - 1 - kept.back()),
            decibels.back() > std::ranges::max(decibels) - loud_db};
  }

  /// Cepstra of log(1 + energy / floor), then those of one frame of silence. Half of their mean is taken
  /// away: all of it would take the vowel of a short word along with the channel.
  [[nodiscard]] matrix<float> masked_cepstra(const matrix<float>& energies,
                                             std::span<const float> weights) const {
    const auto mean_of = [weights](const matrix<float>& rows) {
      const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
      std::vector<float> mean(rows.shape(1));
      for (std::size_t t = 0; t < weights.size(); ++t)
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += weights[t] / total * row_of(rows, t)[i];
      return mean;
    };
    const auto spectrum = mean_of(energies);
    const float floor = std::accumulate(spectrum.begin(), spectrum.end(), 0.0F) /
                        static_cast<float>(spectrum.size()) * power_ratio(-settings_.masking_db);
    if (!std::isnormal(floor)) throw unusable_input(reason::no_speech, "the audio is silent");
    auto logs = zero_matrix(energies.shape(0) + 1, energies.shape(1));
    for (std::size_t i = 0; i < energies.size(); ++i)
      logs.data()[i] = std::log(1 + energies.data()[i] / floor);

    auto result = detail::product(logs, cosines_);
    const auto mean = mean_of(result);
    for (std::size_t t = 0; t < result.shape(0); ++t)
      for (std::size_t n = 0; n < cepstra; ++n) row_of(result, t)[n] -= n == 0 ? mean[n] : mean[n] / 2;
    return result;
  }

  options settings_;
  front_end<mel_energies> energies_;
  matrix<float> cosines_;  ///< filters x cepstra
};

}  // namespace sayso

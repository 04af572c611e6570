// A front end for comparing voices: cepstra, loudness and their slopes, on the loud frames only.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/features/accelerations.hpp"
#include "sayso/features/front_end.hpp"
#include "sayso/features/loudness.hpp"
#include "sayso/signal/augmentation.hpp"

namespace sayso {

enum class channel_removal { none, mean, mean_and_variance };

template <class Cepstra>
struct voice_options {
  int sample_rate_hz = 8000;
  framing_options framing{};
  Cepstra cepstra{};
  /// Used instead from 16 kHz on, since a wider band has more formants.
  std::optional<Cepstra> wide_band_cepstra{};
  channel_removal removal = channel_removal::mean;
  bool accelerations = true;  ///< besides the deltas
  /// Adds a fixed brown noise this far below the speech, which hides what real noise would hide. Audio that
  /// lacks the upper band is then not refused.
  std::optional<double> masking_db{};
  double below_peak_db = 40;  ///< a kept frame is no further than this below the loudest ...
  double above_floor = 0.3;   ///< ... and at least this share of the way, in dB, from the noise floor to it

  bool operator==(const voice_options&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("sample_rate_hz", self.sample_rate_hz);
    visit("framing", self.framing);
    visit("cepstra", self.cepstra);
    visit("wide_band_cepstra", self.wide_band_cepstra);
    visit("removal", self.removal);
    visit("accelerations", self.accelerations);
    visit("masking_db", self.masking_db);
    visit("below_peak_db", self.below_peak_db);
    visit("above_floor", self.above_floor);
  }
};

/// Unlike `front_end`, it takes slopes before it drops the quiet frames, and it takes the audio to be speech,
/// so it also serves a word that was cut out with no silence around it.
template <cepstra_policy Cepstra>
class voice_front_end {
 public:
  using options = voice_options<Cepstra>;

  voice_front_end() : voice_front_end(options{}) {}
  explicit voice_front_end(const options& settings)
      : settings_(settings),
        cepstra_({.sample_rate_hz = settings.sample_rate_hz,
                  .framing = settings.framing,
                  .endpointing = {.enabled = false},
                  .cepstra = settings.sample_rate_hz >= 16000
                                 ? settings.wide_band_cepstra.value_or(settings.cepstra)
                                 : settings.cepstra,
                  .refuse_narrow_band = !settings.masking_db}) {
    require(settings.below_peak_db >= 0 && std::isfinite(settings.below_peak_db),
            "below_peak_db must be finite and not negative, not ", settings.below_peak_db);
    require(settings.above_floor >= 0 && settings.above_floor <= 1, "above_floor must be from 0 to 1, not ",
            settings.above_floor);
    if (!settings.masking_db) return;
    require(*settings.masking_db >= 0 && *settings.masking_db <= 100,
            "masking_db must be from 0 to 100, not ", *settings.masking_db);
    random_source random(0);
    masker_ = frozen(coloured_noise(samples_in(0.5, sample_rate_hz()), sample_rate_hz(), -6, random));
  }

  [[nodiscard]] const options& parameters() const { return *settings_; }
  [[nodiscard]] int sample_rate_hz() const { return settings_->sample_rate_hz; }
  [[nodiscard]] std::size_t dimension() const {
    return (cepstra_.dimension() + 1) * (settings_->accelerations ? 3 : 2);
  }

  [[nodiscard]] voice_front_end at_rate(int hz) const {
    options changed = *settings_;
    changed.sample_rate_hz = hz;
    return voice_front_end(changed);
  }

  matrix<float> operator()(const audio& sound) const { return locate(sound).features; }

  [[nodiscard]] located_features locate(const audio& sound) const {
    if (!settings_->masking_db || sound.sample_rate_hz != sample_rate_hz()) return analyse(sound);
    require_usable(sound);
    return analyse(with_noise(sound, *masker_, *settings_->masking_db));
  }

 private:
  [[nodiscard]] located_features analyse(const audio& sound) const {
    const auto [cepstra, centres] = cepstra_.locate(sound);
    const auto decibels = detail::loudness_at(sound, centres);
    const auto kept = detail::loud_frames(decibels, settings_->below_peak_db, settings_->above_floor);
    float typical = 0;
    for (const std::size_t t : kept) typical += decibels[t] / static_cast<float>(kept.size());

    auto all = matrix<float>::from_shape({centres.size(), cepstra.shape(1) + 1});
    for (std::size_t t = 0; t < centres.size(); ++t)
      *std::copy_n(row_of(cepstra, t).data(), cepstra.shape(1), row_of(all, t).data()) =
          decibels[t] - typical;
    all = settings_->accelerations ? deltas_and_accelerations{}(all) : deltas{}(all);

    located_features result{matrix<float>::from_shape({kept.size(), dimension()}), {}};
    for (const std::size_t t : kept) {
      std::copy_n(row_of(all, t).data(), all.shape(1), row_of(result.features, result.centres.size()).data());
      result.centres.push_back(centres[t]);
    }
    if (settings_->removal == channel_removal::mean)
      result.features = mean_normalisation{}(std::move(result.features));
    if (settings_->removal == channel_removal::mean_and_variance)
      result.features = mean_variance_normalisation{}(std::move(result.features));
    return result;
  }

  frozen<options> settings_;
  front_end<Cepstra> cepstra_;
  frozen<audio> masker_;
};

}  // namespace sayso

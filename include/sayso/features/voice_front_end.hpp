// A front end for comparing voices: cepstra, loudness and their slopes, on the loud frames only.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/features/accelerations.hpp"
#include "sayso/features/front_end.hpp"
#include "sayso/signal/augmentation.hpp"

namespace sayso {

enum class channel_removal { none, mean, mean_and_variance };

template <class Cepstra>
struct voice_options {
  int sample_rate_hz = 8000;
  framing_options framing{};
  Cepstra cepstra{};
  channel_removal removal = channel_removal::mean;
  bool accelerations = true;  ///< besides the deltas
  bool narrow_band = false;   ///< halves a rate of 16 kHz or more, again and again, before the analysis
  double below_peak_db = 40;  ///< a kept frame is no further than this below the loudest ...
  double above_floor = 0.3;   ///< ... and at least this share of the way, in dB, from the noise floor to it

  bool operator==(const voice_options&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("sample_rate_hz", self.sample_rate_hz);
    visit("framing", self.framing);
    visit("cepstra", self.cepstra);
    visit("removal", self.removal);
    visit("accelerations", self.accelerations);
    visit("narrow_band", self.narrow_band);
    visit("below_peak_db", self.below_peak_db);
    visit("above_floor", self.above_floor);
  }
};

namespace detail {

/// The energy in dB of 30 ms around each centre, above about 700 Hz, where rumble and hum are not.
inline std::vector<float> loudness_at(const audio& sound, std::span<const std::size_t> centres) {
  const double pole = std::exp(-4400.0 / sound.sample_rate_hz);
  const std::size_t reach = samples_in(0.015, sound.sample_rate_hz);
  std::vector<double> energy_before(sound.samples.size() + 1);
  double filtered = 0;
  for (std::size_t n = 1; n < sound.samples.size(); ++n) {
    filtered = pole * filtered + (sound.samples[n] - sound.samples[n - 1] + 1e-30);  // never denormal
    energy_before[n + 1] = energy_before[n] + filtered * filtered;
  }
  if (energy_before.back() < 1e-40) throw unusable_input(reason::no_speech, "the audio is silent");
  std::vector<float> decibels;
  decibels.reserve(centres.size());
  for (const std::size_t centre : centres) {
    const double energy = energy_before[std::min(centre + reach, sound.samples.size())] -
                          energy_before[centre - std::min(centre, reach)];
    decibels.push_back(static_cast<float>(10 * std::log10(energy / energy_before.back() + 1e-10)));
  }
  return decibels;
}

/// The frames within two of one that is loud enough. Those within 15 dB of the peak always are.
inline std::vector<std::size_t> loud_frames(std::span<const float> decibels, double below_peak_db,
                                            double above_floor) {
  constexpr std::size_t margin = 2;
  std::vector<float> sorted(decibels.begin(), decibels.end());
  std::ranges::sort(sorted);
  const double peak = sorted.back();
  const double floor = sorted[sorted.size() / 10];
  const double threshold =
      std::min(std::max(peak - below_peak_db, std::lerp(floor, peak, above_floor)), peak - 15);
  std::vector<std::size_t> kept;
  for (std::size_t t = 0; t < decibels.size(); ++t)
    if (std::ranges::max(
            decibels.first(std::min(t + margin + 1, decibels.size())).subspan(t - std::min(t, margin))) >
        threshold)
      kept.push_back(t);
  return kept;
}

}  // namespace detail

/// Unlike `front_end`, it takes slopes before it drops the quiet frames, and it takes the audio to be speech,
/// so it also serves a word that was cut out with no silence around it.
template <cepstra_policy Cepstra>
class voice_front_end {
 public:
  using options = voice_options<Cepstra>;

  voice_front_end() : voice_front_end(options{}) {}
  explicit voice_front_end(const options& settings)
      : settings_(settings),
        cepstra_({analysis_rate(settings), settings.framing, {.enabled = false}, settings.cepstra}) {
    require(settings.below_peak_db >= 0 && std::isfinite(settings.below_peak_db),
            "below_peak_db must be finite and not negative, not ", settings.below_peak_db);
    require(settings.above_floor >= 0 && settings.above_floor <= 1, "above_floor must be from 0 to 1, not ",
            settings.above_floor);
  }

  [[nodiscard]] const options& parameters() const { return settings_; }
  [[nodiscard]] int sample_rate_hz() const { return settings_.sample_rate_hz; }
  [[nodiscard]] std::size_t dimension() const {
    return (cepstra_.dimension() + 1) * (settings_.accelerations ? 3 : 2);
  }

  [[nodiscard]] voice_front_end at_rate(int hz) const {
    options changed = settings_;
    changed.sample_rate_hz = hz;
    return voice_front_end(changed);
  }

  matrix<float> operator()(const audio& sound) const { return locate(sound).features; }

  [[nodiscard]] located_features locate(const audio& sound) const {
    if (sound.sample_rate_hz != sample_rate_hz())
      throw unusable_input(reason::wrong_sample_rate, "the audio is at ", sound.sample_rate_hz,
                           " Hz and the front end at ", sample_rate_hz(), " Hz");
    return analyse(sound);
  }

 private:
  static int analysis_rate(const options& settings) {
    int rate = settings.sample_rate_hz;
    while (settings.narrow_band && rate >= 16000) rate /= 2;
    return rate;
  }

  [[nodiscard]] located_features analyse(const audio& given) const {
    std::optional<audio> halved;
    std::size_t stride = 1;
    for (int rate = given.sample_rate_hz; rate > cepstra_.sample_rate_hz(); rate /= 2, stride *= 2)
      halved = audio{at_speed(halved ? *halved : given, 2).samples, rate / 2};
    const audio& sound = halved ? *halved : given;

    const auto [cepstra, centres] = cepstra_.locate(sound);
    const auto decibels = detail::loudness_at(sound, centres);
    const auto kept = detail::loud_frames(decibels, settings_.below_peak_db, settings_.above_floor);
    float typical = 0;
    for (const std::size_t t : kept) typical += decibels[t] / static_cast<float>(kept.size());

    auto all = matrix<float>::from_shape({centres.size(), cepstra.shape(1) + 1});
    for (std::size_t t = 0; t < centres.size(); ++t)
      *std::ranges::copy(row_of(cepstra, t), row_of(all, t).begin()).out = decibels[t] - typical;
    all = settings_.accelerations ? deltas_and_accelerations{}(all) : deltas{}(all);

    located_features result{matrix<float>::from_shape({kept.size(), dimension()}), {}};
    for (const std::size_t t : kept) {
      std::ranges::copy(row_of(all, t), row_of(result.features, result.centres.size()).begin());
      result.centres.push_back(stride * centres[t]);
    }
    if (settings_.removal == channel_removal::mean)
      result.features = mean_normalisation{}(std::move(result.features));
    if (settings_.removal == channel_removal::mean_and_variance)
      result.features = mean_variance_normalisation{}(std::move(result.features));
    return result;
  }

  options settings_;
  front_end<Cepstra> cepstra_;
};

}  // namespace sayso

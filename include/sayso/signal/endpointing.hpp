// Where the speech is, judged against the recording's own noise floor and peak, so at any gain.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sayso/signal/levels.hpp"

namespace sayso {

struct endpointing_options {
  bool enabled = true;        ///< false keeps every frame, and does not ask whether there is speech
  double above_floor_db = 6;  ///< speech is this far above the noise floor (at most half way to the peak) ...
  double below_peak_db = 35;  ///< ... and no further than this below the peak
  double margin_ms = 30;      ///< kept on each side of speech
  bool keep_pauses = true;    ///< false also drops the frames between words

  bool operator==(const endpointing_options&) const = default;

  void check() const {
    require(above_floor_db >= 0 && above_floor_db <= 60, "above_floor_db must be from 0 to 60, not ",
            above_floor_db);
    require(below_peak_db >= 6 && below_peak_db <= 100, "below_peak_db must be from 6 to 100, not ",
            below_peak_db);
    require(margin_ms >= 0 && margin_ms <= 1000, "margin_ms must be from 0 to 1000, not ", margin_ms);
  }

  static void fields(auto& self, auto&& visit) {
    visit("enabled", self.enabled);
    visit("above_floor_db", self.above_floor_db);
    visit("below_peak_db", self.below_peak_db);
    visit("margin_ms", self.margin_ms);
    visit("keep_pauses", self.keep_pauses);
  }
};

/// Blocks [begin, end), from the first speech to the last with no margin, and the levels that decided it.
struct speech_extent {
  std::size_t begin = 0;
  std::size_t end = 0;
  float peak = 0;
  float floor = 0;
  float threshold = 0;
};

namespace detail {

/// Anything shorter is taken for a click, unless it is all that a recording holds.
inline constexpr std::size_t shortest_speech_blocks = 7;
inline constexpr std::size_t shortest_vowel_blocks = 5;

/// A gap this short is a stop's closure, and not a pause.
inline constexpr std::size_t longest_gap_blocks = 15;

/// Levels this far under the speech threshold are padding or a fade, and say nothing of the room.
inline constexpr float padding_ratio = 0.1F;

/// A sound that is apart from the speech, and this much weaker, is not part of it.
inline constexpr float stray_ratio = 0.01F;

/// The highest level that is held for 50 ms, which a knock is not.
inline float held_peak(std::span<const float> levels) {
  float peak = 0;
  for (std::size_t i = 4; i < levels.size(); ++i)
    peak = std::max(peak, std::min({levels[i - 4], levels[i - 3], levels[i - 2], levels[i - 1], levels[i]}));
  return peak;
}

/// The level that a tenth of these stay under. There must be at least one.
inline float quietest_tenth(std::vector<float> levels) {
  float* const tenth = levels.data() + levels.size() / 10;
  std::nth_element(levels.data(), tenth, levels.data() + levels.size());
  return *tenth;
}

/// The same among the blocks above `silence`.
inline float noise_floor(std::span<const float> levels, float silence) {
  std::vector<float> audible;
  for (const float level : levels)
    if (level > silence) audible.push_back(level);
  return quietest_tenth(std::move(audible));
}

/// The level of a noise that both opens and closes the recording, steady within 5 dB, or else 0. It can be
/// louder than the quietest tenth, as where a noise gate shuts between words.
inline float surrounding_noise(std::span<const float> levels) {
  constexpr std::size_t edge = 15;
  if (levels.size() < 2 * edge) return 0;
  float lowest = levels.front();
  float highest = lowest;
  for (std::size_t i = 0; i < edge; ++i) {
    lowest = std::min({lowest, levels[i], levels[levels.size() - 1 - i]});
    highest = std::max({highest, levels[i], levels[levels.size() - 1 - i]});
  }
  return highest < 3.2F * lowest ? lowest : 0;
}

/// Joins blocks above the threshold across short gaps, and spans the groups long and loud enough for speech.
inline void span_speech(std::span<const float> levels, float loud, std::size_t shortest,
                        speech_extent& speech) {
  for (std::size_t first = 0; first < levels.size(); ++first) {
    if (levels[first] <= speech.threshold) continue;
    std::size_t last = first;
    std::size_t active = 0;
    float highest = 0;
    for (std::size_t i = first; i < levels.size() && i <= last + longest_gap_blocks + 1; ++i) {
      if (levels[i] <= speech.threshold) continue;
      last = i;
      ++active;
      highest = std::max(highest, levels[i]);
    }
    if (active >= shortest && highest >= loud) {
      if (speech.end == 0) speech.begin = first;
      speech.end = last + 1;
    }
    first = last;
  }
}

/// A tone or a hiss that was switched on and off: it stands well clear of the floor, and its top is flat.
inline bool is_steady_burst(std::span<const float> levels, const speech_extent& speech) {
  if (speech.peak < 4 * speech.threshold) return false;
  std::size_t active = 0;
  std::size_t at_peak = 0;
  for (const float level : levels.subspan(speech.begin, speech.end - speech.begin)) {
    active += level > speech.threshold ? 1 : 0;
    at_peak += level > 0.6F * speech.peak && level < 1.6F * speech.peak ? 1 : 0;
  }
  return active >= 20 && 10 * at_peak >= 9 * active;  // a short vowel in noise is flat too
}

}  // namespace detail

/// Reads smoothed levels. Gives nothing for silence, clicks, steady noise and steady tones.
inline std::optional<speech_extent> find_speech(
    std::span<const float> levels, const endpointing_options& options = {},
    std::size_t shortest_blocks = detail::shortest_speech_blocks) {
  constexpr float least_rise = 4;  // 6 dB
  speech_extent speech{.peak = detail::held_peak(levels)};
  if (!(speech.peak > 0)) return std::nullopt;
  const float faintest = speech.peak * power_ratio(-options.below_peak_db);
  speech.floor = std::max(detail::noise_floor(levels, faintest * detail::padding_ratio),
                          detail::surrounding_noise(levels));
  if (speech.peak < least_rise * speech.floor) return std::nullopt;

  const float half_way = std::sqrt(speech.floor) * std::sqrt(speech.peak);
  speech.threshold =
      std::max(faintest, std::min(speech.floor * power_ratio(options.above_floor_db), half_way));
  const float loud = std::max(speech.peak * detail::stray_ratio, std::min(2 * speech.threshold, speech.peak));
  detail::span_speech(levels, loud, shortest_blocks, speech);
  if (speech.end == 0 || detail::is_steady_burst(levels, speech)) return std::nullopt;
  return speech;
}

/// For a recording that is meant to hold speech, so it settles for one short vowel that tops the noise.
/// Throws `unusable_input` with the cause.
inline speech_extent require_speech(std::span<const float> levels, const endpointing_options& options = {}) {
  if (levels.size() < detail::shortest_speech_blocks)
    throw unusable_input(reason::too_short, "the audio is shorter than ",
                         detail::shortest_speech_blocks * 1000 / blocks_per_second, " ms");
  if (const auto speech = find_speech(levels, options)) return *speech;
  if (const auto vowel = find_speech(levels, options, detail::shortest_vowel_blocks)) return *vowel;
  throw unusable_input(reason::no_speech, detail::held_peak(levels) > 0
                                              ? "the audio has no speech, only steady noise, tones or clicks"
                                              : "the audio is silent");
}

inline std::span<const float> samples_of(const audio& sound, const speech_extent& speech) {
  const std::size_t block = block_length(sound.sample_rate_hz);
  return std::span(sound.samples).first(speech.end * block).subspan(speech.begin * block);
}

/// The samples from the first speech to the last, or all of them if there is none.
inline std::span<const float> speech_or_all(const audio& sound) {
  const auto speech = find_speech(levels_of(sound));
  return speech ? samples_of(sound, *speech) : sound.samples;
}

}  // namespace sayso

// Reading a background list at the rate that suits it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "command.hpp"
#include "sayso/io/list.hpp"
#include "sayso/signal/bandwidth.hpp"
#include "sayso/signal/utterance_detector.hpp"
#include "sayso/verification/scorer.hpp"

namespace cli {

inline void add_sample_rate(CLI::App& options, int& sample_rate_hz) {
  options
      .add_option("--rate", sample_rate_hz,
                  "The model's rate in Hz (default: 16000 for wide-band audio, else 8000)")
      ->check(CLI::IsMember({8000, 16000}));
}

/// 16 kHz if every file has that rate or more, and nine in ten of a sample really use the wider band.
inline int suitable_rate(std::span<const sayso::io::list_entry> entries, const sayso::execution& context) {
  constexpr int narrow_hz = 8000;
  constexpr int wide_hz = 16000;
  const auto rates = context.map("reading headers", entries.size(), [&](std::size_t i) {
    return sayso::io::sample_rate_of(entries[i].resolved);
  });
  if (std::ranges::min(rates) < wide_hz) return narrow_hz;
  const std::size_t sampled = std::min<std::size_t>(entries.size(), 100);
  const auto narrow = context.map("measuring bandwidth", sampled, [&](std::size_t i) {
    const auto spoken = sayso::io::load_utterance(entries[i * entries.size() / sampled], wide_hz);
    return static_cast<int>(
        sayso::if_usable([&] { return sayso::is_narrow_band(*spoken.speech.sound()); }).value_or(false));
  });
  return 10 * static_cast<std::size_t>(std::ranges::count(narrow, 1)) > sampled ? narrow_hz : wide_hz;
}

/// A file that cannot be read is an error. One with no speech is named, and training will skip it.
inline std::vector<sayso::utterance> load_background(const std::string& list, int sample_rate_hz,
                                                     const sayso::execution& context) {
  const auto entries = sayso::io::read_list(list, {"speaker", "text"});
  auto background = sayso::io::load_utterances(
      entries, sample_rate_hz != 0 ? sample_rate_hz : suitable_rate(entries, context), context);
  const auto faults = context.map("finding speech", background.size(), [&](std::size_t i) -> std::string {
    try {
      if (const sayso::audio* sound = background[i].speech.sound()) sayso::trim_to_speech(*sound);
      return {};
    } catch (const sayso::unusable_input& error) {
      return error.what();
    }
  });
  for (std::size_t i = 0; i < faults.size(); ++i)
    if (!faults[i].empty()) warn(entries[i].resolved.string(), " is left out: ", faults[i]);
  return background;
}

}  // namespace cli

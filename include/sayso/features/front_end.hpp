// Audio in, features out: endpointing, framing, cepstra, then any stages.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/core/workspace.hpp"
#include "sayso/features/cepstra.hpp"
#include "sayso/features/extractor.hpp"
#include "sayso/features/stages.hpp"
#include "sayso/signal/bandwidth.hpp"
#include "sayso/signal/endpointing.hpp"

namespace sayso {

template <class Cepstra, class... Stages>
struct front_end_options {
  int sample_rate_hz = 8000;
  framing_options framing{};
  endpointing_options endpointing{};
  Cepstra cepstra{};
  std::tuple<Stages...> stages{};
  bool refuse_narrow_band = true;  ///< has no effect unless the cepstra listen above 4.4 kHz

  bool operator==(const front_end_options&) const = default;

  static void fields(auto& self, auto&& visit) {
    visit("sample_rate_hz", self.sample_rate_hz);
    visit("framing", self.framing);
    visit("endpointing", self.endpointing);
    visit("cepstra", self.cepstra);
    visit("stages", self.stages);
    visit("refuse_narrow_band", self.refuse_narrow_band);
  }
};

namespace detail {

using lane_buffer = aligned_vector<frame_lanes>;

/// The first sample of each frame that endpointing keeps. There is at least one.
inline std::vector<std::size_t> frame_starts(const audio& sound, const framer& frames,
                                             const endpointing_options& options) {
  const std::size_t block = block_length(sound.sample_rate_hz);
  const std::size_t margin = blocks_in(options.margin_ms / 1000);
  std::size_t begin = 0;
  std::size_t end = sound.samples.size();
  std::vector<float> levels;
  speech_extent speech;
  if (options.enabled) {
    levels = levels_of(sound);
    speech = require_speech(levels, options);
    begin = (speech.begin - std::min(speech.begin, margin)) * block;
    end = std::min(end, (speech.end + margin) * block);
  }
  std::vector<std::size_t> starts(frames.frames_in(end - begin));
  for (std::size_t t = 0; t < starts.size(); ++t) starts[t] = begin + t * frames.hop();
  if (options.enabled && !options.keep_pauses)
    std::erase_if(starts, [&](std::size_t start) {
      const std::size_t centre = (start + frames.length() / 2) / block;
      for (std::size_t i = centre - std::min(centre, margin); i <= centre + margin && i < levels.size(); ++i)
        if (levels[i] > speech.threshold) return false;
      return true;
    });
  if (starts.empty())
    throw unusable_input(reason::too_short, "the speech is shorter than a frame of ", frames.length(),
                         " samples");
  return starts;
}

/// Writes lane i of `columns` to row first + i, for as many rows as the matrix has.
inline void store_rows(std::span<const frame_lanes> columns, std::size_t first, matrix<float>& rows) {
  const std::size_t width = columns.size();
  const std::size_t count = std::min(frame_lanes::size, rows.shape(0) - first);
  float* const target = rows.data() + first * width;
  for (std::size_t column = 0; column < width; ++column) {
    std::array<float, frame_lanes::size> values;
    columns[column].store_unaligned(values.data());
    for (std::size_t i = 0; i < count; ++i) target[i * width + column] = values[i];
  }
}

}  // namespace detail

/// Immutable, so one front end serves many threads. The stages run in the order given.
template <cepstra_policy Cepstra, feature_stage... Stages>
class front_end {
 public:
  using options = front_end_options<Cepstra, Stages...>;

  front_end() : front_end(options{}) {}

  explicit front_end(const options& settings) : settings_(settings), tables_(std::in_place, settings) {}

  [[nodiscard]] const options& parameters() const { return settings_; }
  [[nodiscard]] int sample_rate_hz() const { return settings_.sample_rate_hz; }
  [[nodiscard]] std::size_t dimension() const { return tables_->dimension; }

  [[nodiscard]] front_end at_rate(int hz) const {
    options changed = settings_;
    changed.sample_rate_hz = hz;
    return front_end(changed);
  }

  bool operator==(const front_end& other) const { return settings_ == other.settings_; }

  /// Frames x `dimension()`. Throws `unusable_input` with the cause if the audio cannot be used.
  matrix<float> operator()(const audio& sound) const { return locate(sound).features; }

  /// Reuses the workspace for the frames in flight.
  matrix<float> operator()(const audio& sound, workspace& scratch) const {
    return analyse(sound, scratch.get<detail::lane_buffer>()).features;
  }

  [[nodiscard]] located_features locate(const audio& sound) const {
    detail::lane_buffer buffer;
    return analyse(sound, buffer);
  }

 private:
  struct tables {
    explicit tables(const options& settings)
        : frames(settings.framing, settings.sample_rate_hz),
          plan(settings.cepstra, settings.sample_rate_hz, frames.length()),
          dimension(settings.cepstra.dimension()) {
      settings.endpointing.check();
      std::apply([&](const auto&... stage) { ((dimension = stage.dimension(dimension)), ...); },
                 settings.stages);
      if (settings.refuse_narrow_band && settings.sample_rate_hz >= min_wide_band_rate_hz &&
          settings.cepstra.highest_hz(settings.sample_rate_hz) > narrow_band_limit_hz)
        bandwidth.emplace(settings.sample_rate_hz);
    }

    framer frames;
    typename Cepstra::plan plan;
    std::size_t dimension;
    std::optional<bandwidth_test> bandwidth;
  };

  located_features analyse(const audio& sound, detail::lane_buffer& buffer) const {
    if (sound.sample_rate_hz != sample_rate_hz())
      throw unusable_input(reason::wrong_sample_rate, "the audio is at ", sound.sample_rate_hz,
                           " Hz and the front end at ", sample_rate_hz(), " Hz");
    require_usable(sound);
    auto positions = detail::frame_starts(sound, tables_->frames, settings_.endpointing);
    auto features = cepstra_at(sound.samples, positions, buffer);
    const auto speech = std::span(sound.samples)
                            .first(positions.back() + tables_->frames.length())
                            .subspan(positions.front());
    if (tables_->bandwidth && tables_->bandwidth->is_narrow(speech, buffer))
      throw unusable_input(
          reason::narrow_band, "the audio has nothing above 4 kHz, and the front end listens up to ",
          settings_.cepstra.highest_hz(sample_rate_hz()), " Hz; use a model trained at 8 kHz");
    std::apply([&](const auto&... stage) { ((features = stage(std::move(features))), ...); },
               settings_.stages);
    if (!all_finite(frames_view<float>(features).values()))
      throw unusable_input(reason::not_finite, "the front end gave NaN or infinite features");
    for (std::size_t& position : positions) position += tables_->frames.length() / 2;
    return {std::move(features), std::move(positions)};
  }

  matrix<float> cepstra_at(std::span<const float> samples, std::span<const std::size_t> starts,
                           detail::lane_buffer& buffer) const {
    const auto& plan = tables_->plan;
    const std::size_t width = settings_.cepstra.dimension();
    buffer.resize(std::max(buffer.size(), plan.padded_length() + plan.scratch_size() + width));
    const auto frames = std::span(buffer).first(plan.padded_length());
    const auto scratch = std::span(buffer).subspan(frames.size(), plan.scratch_size());
    const auto cepstra = std::span(buffer).subspan(frames.size() + scratch.size(), width);
    auto result = matrix<float>::from_shape({starts.size(), width});
    for (std::size_t first = 0; first < starts.size(); first += frame_lanes::size) {
      tables_->frames(samples, starts.subspan(first), frames);
      plan(frames, scratch, cepstra);
      detail::store_rows(cepstra, first, result);
    }
    return result;
  }

  options settings_;
  frozen<tables> tables_;
};

}  // namespace sayso

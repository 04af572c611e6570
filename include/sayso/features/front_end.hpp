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

/// The part of a front end that is the same for all cepstra and stages: which frames of the audio it takes.
class frame_source {
 public:
  frame_source(int sample_rate_hz, const framing_options& framing, const endpointing_options& endpointing)
      : sample_rate_hz_(sample_rate_hz), frames_(framing, sample_rate_hz), endpointing_(endpointing) {
    endpointing.check();
  }

  /// Audio with nothing above 4 kHz will be refused, if the front end listens well above that.
  void refuse_narrow_band(double highest_hz) {
    highest_hz_ = highest_hz;
    if (sample_rate_hz_ >= min_wide_band_rate_hz && highest_hz > narrow_band_limit_hz)
      bandwidth_.emplace(sample_rate_hz_);
  }

  [[nodiscard]] const framer& frames() const { return frames_; }

  /// The first sample of each frame that endpointing keeps. There is at least one.
  [[gnu::noinline]] std::vector<std::size_t> starts_in(const audio& sound, lane_buffer& buffer) const {
    if (sound.sample_rate_hz != sample_rate_hz_)
      throw unusable_input(reason::wrong_sample_rate, "the audio is at ", sound.sample_rate_hz,
                           " Hz and the front end at ", sample_rate_hz_, " Hz");
    require_usable(sound);
    auto starts = endpointed(sound);
    if (starts.empty())
      throw unusable_input(reason::too_short, "the speech is shorter than a frame of ", frames_.length(),
                           " samples");
    const std::size_t length = starts.back() + frames_.length() - starts.front();
    if (bandwidth_ && bandwidth_->is_narrow({&sound.samples[starts.front()], length}, buffer))
      throw unusable_input(reason::narrow_band,
                           "the audio has nothing above 4 kHz, and the front end listens up to ", highest_hz_,
                           " Hz; use a model trained at 8 kHz");
    return starts;
  }

  /// Checks the features of the frames at these starts, and says where each lies.
  [[nodiscard, gnu::noinline]] located_features located(matrix<float>&& features,
                                                        std::vector<std::size_t>&& starts) const {
    if (!all_finite(frames_view<float>(features).values()))
      throw unusable_input(reason::not_finite, "the front end gave NaN or infinite features");
    for (std::size_t& position : starts) position += frames_.length() / 2;
    return {std::move(features), std::move(starts)};
  }

 private:
  [[nodiscard]] std::vector<std::size_t> endpointed(const audio& sound) const {
    const std::size_t block = block_length(sound.sample_rate_hz);
    const std::size_t margin = blocks_in(endpointing_.margin_ms / 1000);
    std::size_t begin = 0;
    std::size_t end = sound.samples.size();
    const auto levels = endpointing_.enabled ? levels_of(sound) : std::vector<float>();
    speech_extent speech;
    if (endpointing_.enabled) {
      speech = require_speech(levels, endpointing_);
      begin = (speech.begin - std::min(speech.begin, margin)) * block;
      end = std::min(end, (speech.end + margin) * block);
    }

    const auto is_near_speech = [&](std::size_t start) {
      const std::size_t centre = (start + frames_.length() / 2) / block;
      for (std::size_t i = centre - std::min(centre, margin); i <= centre + margin && i < levels.size(); ++i)
        if (levels[i] > speech.threshold) return true;
      return false;
    };
    std::vector<std::size_t> starts(frames_.frames_in(end - begin));
    std::size_t kept = 0;
    for (std::size_t t = 0; t < starts.size(); ++t)
      if (const std::size_t start = begin + t * frames_.hop();
          !endpointing_.enabled || endpointing_.keep_pauses || is_near_speech(start))
        starts[kept++] = start;
    starts.resize(kept);
    return starts;
  }

  int sample_rate_hz_;
  framer frames_;
  endpointing_options endpointing_;
  double highest_hz_ = 0;
  std::optional<bandwidth_test> bandwidth_;
};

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

  explicit front_end(const options& settings) : tables_(std::in_place, settings) {}

  [[nodiscard]] const options& parameters() const { return tables_->settings; }
  [[nodiscard]] int sample_rate_hz() const { return parameters().sample_rate_hz; }
  [[nodiscard]] std::size_t dimension() const { return tables_->dimension; }

  [[nodiscard]] front_end at_rate(int hz) const {
    options changed = parameters();
    changed.sample_rate_hz = hz;
    return front_end(changed);
  }

  bool operator==(const front_end& other) const { return parameters() == other.parameters(); }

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
    explicit tables(const options& given)
        : settings(given),
          source(settings.sample_rate_hz, settings.framing, settings.endpointing),
          plan(settings.cepstra, settings.sample_rate_hz, source.frames().length()),
          dimension(settings.cepstra.dimension()) {
      std::apply([&](const auto&... stage) { ((dimension = stage.dimension(dimension)), ...); },
                 settings.stages);
      if (settings.refuse_narrow_band)
        source.refuse_narrow_band(settings.cepstra.highest_hz(settings.sample_rate_hz));
    }

    options settings;
    detail::frame_source source;
    typename Cepstra::plan plan;
    std::size_t dimension;
  };

  located_features analyse(const audio& sound, detail::lane_buffer& buffer) const {
    auto starts = tables_->source.starts_in(sound, buffer);
    auto features = cepstra_at(sound.samples, starts, buffer);
    std::apply([&](const auto&... stage) { ((features = stage(std::move(features))), ...); },
               parameters().stages);
    return tables_->source.located(std::move(features), std::move(starts));
  }

  matrix<float> cepstra_at(std::span<const float> samples, std::span<const std::size_t> starts,
                           detail::lane_buffer& buffer) const {
    const auto& plan = tables_->plan;
    const std::size_t width = parameters().cepstra.dimension();
    const auto all = detail::lanes_in(buffer, plan.padded_length() + plan.scratch_size() + width);
    const auto frames = all.first(plan.padded_length());
    const auto scratch = all.subspan(frames.size(), plan.scratch_size());
    const auto cepstra = all.subspan(frames.size() + scratch.size(), width);
    auto result = matrix<float>::from_shape({starts.size(), width});
    for (std::size_t first = 0; first < starts.size(); first += frame_lanes::size) {
      tables_->source.frames()(samples, starts.subspan(first), frames);
      plan(frames, scratch, cepstra);
      detail::store_rows(cepstra, first, result);
    }
    return result;
  }

  frozen<tables> tables_;
};

}  // namespace sayso

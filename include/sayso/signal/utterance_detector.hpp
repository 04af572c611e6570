// Finds utterances in audio as it arrives, and trims whole recordings by the same rule.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sayso/signal/endpointing.hpp"

namespace sayso {

struct detector_options {
  double pause_seconds = 0.46;                 ///< a pause this long ends an utterance; half of it is kept
  double max_seconds = max_utterance_seconds;  ///< endless speech is handed out in pieces no longer than this
  double least_speech_seconds = 0;  ///< with less speech so far, only a pause three times as long ends it
};

namespace detail {

/// The detector's logic, on one level a block. Extents count blocks from the start of the stream.
class utterance_tracker {
 public:
  explicit utterance_tracker(const detector_options& options) {
    require(options.pause_seconds >= 0.1 && options.pause_seconds <= 10,
            "pause_seconds must be from 0.1 to 10, not ", options.pause_seconds);
    require(options.max_seconds >= 2 * options.pause_seconds && options.max_seconds <= max_utterance_seconds,
            "max_seconds must be from twice the pause to ", max_utterance_seconds, ", not ",
            options.max_seconds);
    require(options.least_speech_seconds >= 0 && options.least_speech_seconds <= max_utterance_seconds,
            "least_speech_seconds must be from 0 to ", max_utterance_seconds, ", not ",
            options.least_speech_seconds);
    pause_ = blocks_in(options.pause_seconds);
    least_speech_ = blocks_in(options.least_speech_seconds);
    longest_ = blocks_in(options.max_seconds) - 3;  // smoothing lags by two blocks, and one may be partial
  }

  /// No later utterance begins before this block.
  [[nodiscard]] std::size_t first_needed() const { return held_ ? held_->begin : first_; }

  /// Takes the next smoothed level, and gives the utterance that it completes, if any.
  std::optional<speech_extent> push(float level) {
    levels_.push_back(level);
    peak_ = std::max(peak_, level);
    if (levels_.size() >= longest_) {
      close(0);
    } else if (levels_.size() > pause_ && now() % check_interval == 0) {
      close_at_a_pause();
    }
    return held_ && !may_go_on(*held_) ? release() : std::nullopt;
  }

  std::optional<speech_extent> finish() {
    close(0);
    return release();
  }

 private:
  static constexpr std::size_t memory = 200;  ///< the floor is the lowest level of the last 2 s
  static constexpr std::size_t check_interval = 2;

  [[nodiscard]] std::size_t now() const { return first_ + levels_.size(); }

  static float highest(std::span<const float> levels) {
    float result = 0;
    for (const float level : levels) result = std::max(result, level);
    return result;
  }

  [[nodiscard]] std::span<const float> last(std::size_t count) const {
    return std::span(levels_).last(std::min(count, levels_.size()));
  }

  /// Whether a level is far below the peak, or within 8 dB of the floor.
  [[nodiscard]] bool is_background(float level) const {
    const float faintest = peak_ * faintest_ratio_;
    const auto undercuts = [&](float other) {
      return other * 6.3F < level && other > faintest * padding_ratio;
    };
    return level <= faintest || std::ranges::none_of(last(memory + pause_), undercuts);
  }

  /// A bump of under 9 dB in the noise, or the faint tail of the last utterance. Endless audio has many.
  [[nodiscard]] bool is_stray(const speech_extent& sound) const {
    const bool follows_closely = first_ + sound.begin < previous_.end + memory;
    return sound.peak < 8 * sound.floor || (follows_closely && sound.peak < previous_.peak * stray_ratio);
  }

  [[nodiscard]] std::optional<speech_extent> speech_so_far() const {
    const auto speech = find_speech(levels_);
    return speech && is_stray(*speech) ? std::nullopt : speech;
  }

  /// Too little has been said, and the pause is not yet three times as long, or more speech has begun.
  [[nodiscard]] bool may_go_on(const speech_extent& said) const {
    return blocks_said_ < least_speech_ && now() < said.begin + longest_ &&
           (now() + pause_ / 2 < said.end + 3 * pause_ || speech_so_far());
  }

  std::optional<speech_extent> release() {
    blocks_said_ = 0;
    return std::exchange(held_, std::nullopt);
  }

  void keep_last(std::size_t count) {
    first_ += levels_.size() - count;
    levels_.erase(levels_.begin(), levels_.end() - static_cast<std::ptrdiff_t>(count));
    peak_ = highest(levels_);
  }

  void close_at_a_pause() {
    const float recent = highest(last(pause_));
    if (!is_background(recent)) return;
    if (peak_ > 2 * recent) {
      close(pause_);
    } else if (levels_.size() > memory + 2 * pause_) {
      keep_last(memory + pause_);
    }
  }

  /// Joins any speech to what is held, and keeps the `quiet` last blocks. Each stretch between pauses is
  /// found on its own, so waiting for more never moves an edge. An edge less than a pause away is left uncut,
  /// so that an utterance passes through a second time unchanged.
  void close(std::size_t quiet) {
    if (auto speech = speech_so_far()) {
      for (const float level : levels_) blocks_said_ += level > speech->threshold ? 1 : 0;
      const std::size_t margin = pause_ / 2;
      const bool to_the_edge = quiet == 0 && speech->end + pause_ > levels_.size();
      speech->begin = first_ + (speech->begin < pause_ ? 0 : speech->begin - margin);
      speech->end = first_ + (to_the_edge ? levels_.size() : std::min(speech->end + margin, levels_.size()));
      previous_ = *speech;
      if (held_) {
        speech->begin = held_->begin;
        speech->peak = std::max(speech->peak, held_->peak);
      }
      held_ = speech;
    }
    keep_last(quiet);
  }

  float faintest_ratio_ = power_ratio(-endpointing_options{}.below_peak_db);
  std::size_t pause_ = 0;
  std::size_t longest_ = 0;
  std::size_t least_speech_ = 0;
  std::size_t first_ = 0;
  std::vector<float> levels_;
  float peak_ = 0;
  speech_extent previous_;
  std::optional<speech_extent> held_;
  std::size_t blocks_said_ = 0;  ///< in what is held
};

/// Blocks [begin, end). A cut that reaches the last whole block also takes the partial one after it.
inline audio cut_blocks(std::span<const float> samples, int sample_rate_hz, std::size_t begin,
                        std::size_t end) {
  const std::size_t block = block_length(sample_rate_hz);
  const auto kept =
      (end == samples.size() / block ? samples : samples.first(end * block)).subspan(begin * block);
  return {{kept.begin(), kept.end()}, sample_rate_hz};
}

}  // namespace detail

/// Takes audio in chunks of any size, and hands out each utterance with a margin once a pause has ended it.
class utterance_detector {
 public:
  explicit utterance_detector(int sample_rate_hz, const detector_options& options = {})
      : sample_rate_hz_(sample_rate_hz), options_(options), tracker_(options) {
    require_sample_rate(sample_rate_hz);
  }

  /// The utterances that this chunk completes, usually none. A chunk with NaN is refused whole.
  std::vector<audio> push(std::span<const float> chunk) {
    require_finite(chunk);
    std::vector<audio> finished;
    const std::size_t block = block_length(sample_rate_hz_);
    while (!chunk.empty()) {
      const auto part = chunk.first(std::min(chunk.size(), block - samples_.size() % block));
      samples_.insert(samples_.end(), part.begin(), part.end());
      chunk = chunk.subspan(part.size());
      if (samples_.size() % block != 0) break;
      smoother_.push(level_of(std::span(samples_).last(block)), [&](float level) { track(level, finished); });
      const std::size_t unneeded = (tracker_.first_needed() - first_block_) * block;
      samples_.erase(samples_.begin(), samples_.begin() + static_cast<std::ptrdiff_t>(unneeded));
      first_block_ = tracker_.first_needed();
    }
    return finished;
  }

  /// Ends the stream: gives the utterance in progress, if any, and starts afresh.
  std::vector<audio> finish() {
    std::vector<audio> finished;
    smoother_.finish([&](float level) { track(level, finished); });
    if (const auto speech = tracker_.finish()) finished.push_back(cut(*speech));
    *this = utterance_detector(sample_rate_hz_, options_);
    return finished;
  }

  [[nodiscard]] int sample_rate_hz() const { return sample_rate_hz_; }
  [[nodiscard]] std::size_t buffered_samples() const { return samples_.size(); }

 private:
  void track(float level, std::vector<audio>& finished) {
    if (const auto speech = tracker_.push(level)) finished.push_back(cut(*speech));
  }

  [[nodiscard]] audio cut(const speech_extent& speech) const {
    return detail::cut_blocks(samples_, sample_rate_hz_, speech.begin - first_block_,
                              speech.end - first_block_);
  }

  int sample_rate_hz_;
  detector_options options_;
  detail::utterance_tracker tracker_;
  level_smoother smoother_;
  std::vector<float> samples_;
  std::size_t first_block_ = 0;
};

/// The audio from the start of the first utterance to the end of the last, leaving out stray sounds 20 dB
/// weaker than the loudest. One utterance gives the samples that `utterance_detector` hands out.
/// Throws `unusable_input` if there is no speech.
inline audio trim_to_speech(const audio& sound, const detector_options& options = {}) {
  require_usable(sound);
  const auto levels = levels_of(sound);
  detail::utterance_tracker tracker(options);
  std::vector<speech_extent> found;
  for (const float level : levels)
    if (const auto speech = tracker.push(level)) found.push_back(*speech);
  if (const auto speech = tracker.finish()) found.push_back(*speech);
  if (found.empty()) {
    require_speech(levels);
    return sound;
  }
  float stray = 0;
  for (const speech_extent& speech : found) stray = std::max(stray, speech.peak * detail::stray_ratio);
  std::size_t first = 0;
  while (found[first].peak < stray) ++first;
  while (found.back().peak < stray) found.pop_back();
  return detail::cut_blocks(sound.samples, sound.sample_rate_hz, found[first].begin, found.back().end);
}

}  // namespace sayso

// Whether two recordings say the same, segment by segment.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "sayso/detail/linear_algebra.hpp"
#include "sayso/dtw.hpp"
#include "sayso/features/phrase_front_end.hpp"
#include "sayso/verification/scorers/directions.hpp"

namespace sayso {

/// A recording as the phrase check sees it.
struct phrase_frames {
  directions frames;
  std::vector<float> weights;  ///< one a frame
  speech_timing timing{};

  static void fields(auto& self, auto&& visit) {
    visit("frames", self.frames);
    visit("weights", self.weights);
    visit("timing", self.timing);
  }
};

/// The cosines along the best path between two recordings. A step is one frame of either, so a diagonal move
/// is two, and it weighs as much as the louder frame. It keeps its memory for the next pair.
class phrase_match {
 public:
  void align(const phrase_frames& a, const phrase_frames& b, workspace& scratch) {
    const frames_view<float> first = a.frames.unit_vectors();
    const frames_view<float> second = b.frames.unit_vectors();
    require(a.weights.size() == first.frames() && b.weights.size() == second.frames(),
            "a phrase needs one weight for each frame");
    dtw<cosine, slanted_band>().align(first, second, match_, {.scratch = &scratch});
    before_.assign(1, {});
    for (const auto [i, j] : match_.path) {
      const double weight = std::max(a.weights[i], b.weights[j]);
      const double cosine = detail::dot(first[i].data(), second[j].data(), first.features());
      while (before_.size() <= i + j + 2)
        before_.push_back({before_.back().weight + weight, before_.back().cosine + weight * cosine});
    }
  }

  [[nodiscard]] std::size_t steps() const { return before_.size() - 1; }
  [[nodiscard]] double mean() const { return before_.back().cosine / before_.back().weight; }

  /// The least (cosine - expected) sqrt(weight) of any `length` steps in a row, where both are means over
  /// those steps and the path's mean weight is 1. Another channel lowers the whole path, and another word
  /// only its own part. So the expected cosine moves from `usual` towards that of the rest of the path, by up
  /// to `excuse` of the way as the rest grows longer than the segment.
  [[nodiscard]] double worst_segment(std::size_t length, double usual, double excuse) const {
    length = std::clamp<std::size_t>(length, 1, steps());
    const sums& all = before_.back();
    const double even_share = all.weight * static_cast<double>(length) / static_cast<double>(steps());
    double worst = std::numeric_limits<double>::infinity();
    for (std::size_t end = length; end <= steps(); ++end) {
      const double weight = before_[end].weight - before_[end - length].weight;
      const double cosine = before_[end].cosine - before_[end - length].cosine;
      const double rest = all.weight - weight;
      const double expected = usual + excuse * (all.cosine - cosine - rest * usual) / (rest + even_share);
      worst = std::min(worst, (cosine - weight * expected) / std::sqrt(weight * even_share));
    }
    return worst;
  }

 private:
  struct sums {
    double weight = 0;
    double cosine = 0;  // weighted
  };

  alignment match_;
  std::vector<sums> before_;  // over the steps before each
};

}  // namespace sayso

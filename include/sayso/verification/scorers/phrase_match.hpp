// Whether two recordings say the same, segment by segment.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "sayso/detail/linear_algebra.hpp"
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
    detail::direction_aligner().align(first, second, match_, {.scratch = &scratch});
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
    double worst = std::numeric_limits<double>::infinity();
    for_each_segment(length, [&](const sums& own, const sums& rest, double even_share) {
      const double expected =
          usual + excuse * (rest.cosine - rest.weight * usual) / (rest.weight + even_share);
      worst = std::min(worst, (own.cosine - own.weight * expected) / std::sqrt(own.weight * even_share));
    });
    return worst;
  }

  /// The greatest (d / d_rest - 1) sqrt(weight) of any `length` steps in a row, where d is their mean of
  /// 1 - cosine. A steady voice matches so closely that another consonant shows here alone. It is 0 unless
  /// the rest is as long as the segment.
  [[nodiscard]] double greatest_contrast(std::size_t length) const {
    constexpr double least_distance = 0.06;  // or a copy of a take would make much of its rounding
    double greatest = 0;
    if (steps() < 2 * length) return greatest;
    for_each_segment(length, [&](const sums& own, const sums& rest, double even_share) {
      const double ratio = own.distance() / std::max(least_distance, rest.distance());
      greatest = std::max(greatest, (ratio - 1) * std::sqrt(own.weight / even_share));
    });
    return greatest;
  }

 private:
  struct sums {
    double weight = 0;
    double cosine = 0;  // weighted

    [[nodiscard]] double distance() const { return 1 - cosine / weight; }
    sums operator-(const sums& part) const { return {weight - part.weight, cosine - part.cosine}; }
  };

  /// Visits the sums over each segment and over the rest of the path, with a segment's mean weight.
  void for_each_segment(std::size_t length, const auto& visit) const {
    length = std::clamp<std::size_t>(length, 1, steps());
    const sums& all = before_.back();
    const double even_share = all.weight * static_cast<double>(length) / static_cast<double>(steps());
    for (std::size_t end = length; end <= steps(); ++end) {
      const sums own = before_[end] - before_[end - length];
      visit(own, all - own, even_share);
    }
  }

  alignment match_;
  std::vector<sums> before_;  // over the steps before each
};

}  // namespace sayso

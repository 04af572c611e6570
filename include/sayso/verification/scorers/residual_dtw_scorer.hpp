#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "sayso/features/presets.hpp"
#include "sayso/verification/scorers/directions.hpp"
#include "sayso/verification/scorers/sound_classes.hpp"

namespace sayso {

/// Warps what is left of each frame once the average speaker's sound is taken away. Plain frames are alike
/// whenever the words are; residuals are alike only if the voice is. The score is the mean cosine along the
/// best path, averaged over the takes.
template <feature_extractor FrontEnd = lpc_front_end>
class residual_dtw_scorer {
 public:
  static constexpr std::string_view name = "residual-dtw";
  static constexpr bool averages_takes = true;

  using options = sound_class_options<FrontEnd>;
  using prepared = directions;
  using speaker_model = std::vector<directions>;
  using packed_takes = series_set<float>;

  [[gnu::cold]] static residual_dtw_scorer train(std::span<const utterance> background,
                                                 const options& settings = {},
                                                 const execution& context = {}) {
    const auto speech = take_pairs::from(background, settings.pairs, context);
    residual_dtw_scorer world;
    world.classes_ = sound_classes<FrontEnd>::train(
        whitened_front_end<FrontEnd>::train(speech, settings.front_end, context), settings, context);
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    return smoothed_directions(classes_.frame_residuals(spoken.speech));
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    require(!takes.empty(), "enrolment needs at least one take");
    return {takes.data(), takes.data() + takes.size()};
  }

  [[nodiscard]] double score(const speaker_model& takes, const prepared& attempt, workspace& scratch) const {
    const auto& frames = attempt.unit_vectors();
    double sum = 0;
    for (const auto& take : takes)
      sum += 1 - aligner_.distance(take.unit_vectors(), frames, {.scratch = &scratch}).normalised;
    return sum / static_cast<double>(takes.size());
  }

  [[nodiscard]] packed_takes pack(const std::vector<prepared>& takes) const {
    return aligner_.pack(unit_vectors_of(detail::span_of(takes)));
  }

  [[nodiscard]] std::vector<double> score_packed(const speaker_model& takes,
                                                 const packed_takes& others) const {
    std::vector<double> scores(others.size(), 1);
    for (const auto& take : takes) {
      const auto costs = aligner_.distances(take.unit_vectors(), others);
      for (std::size_t i = 0; i < costs.size(); ++i)
        scores[i] -= costs[i].normalised / static_cast<double>(takes.size());
    }
    return scores;
  }

  [[nodiscard]] std::vector<double> score_packed(const prepared& attempt, const packed_takes& others) const {
    return score_packed(enrol({&attempt, 1}), others);
  }

  static void fields(auto& self, auto&& visit) { visit("classes", self.classes_); }

 private:
  sound_classes<FrontEnd> classes_;
  detail::direction_aligner aligner_;
};

}  // namespace sayso

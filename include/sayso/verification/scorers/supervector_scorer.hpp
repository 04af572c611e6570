#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/features/presets.hpp"
#include "sayso/verification/scorers/directions.hpp"
#include "sayso/verification/scorers/sound_classes.hpp"

namespace sayso {

/// Describes an utterance by one long vector: its mean residual in each sound class, whitened by how such
/// means differ between a speaker's own takes. The score is the cosine, averaged over the takes. It ignores
/// the order of the sounds, so it makes other errors than warping does.
template <feature_extractor FrontEnd = lpc_front_end>
class supervector_scorer {
 public:
  static constexpr std::string_view name = "supervector";

  using options = sound_class_options<FrontEnd>;
  using prepared = directions;          ///< one row
  using speaker_model = matrix<float>;  ///< one row: the mean of the takes' unit vectors
  using packed_takes = std::vector<directions>;

  [[gnu::cold]] static supervector_scorer train(std::span<const utterance> background,
                                                const options& settings = {}, const execution& context = {}) {
    const auto speech = take_pairs::from(background, settings.pairs, context);
    auto whitened = whitened_front_end<FrontEnd>::train(speech, settings.front_end, context);
    supervector_scorer world;
    world.classes_ = sound_classes<FrontEnd>::train(whitened, settings, context);
    auto residuals = std::move(whitened.frames);
    context.for_each("residuals", residuals.size(), [&](std::size_t i) {
      if (auto& each = residuals[i]) *each = world.classes_.class_residuals(*each, relevance);
    });
    nuisance_scatter scatter(world.classes_.dimension());
    for (const auto& [first, second] : speech.pairs) {
      if (!residuals[first] || !residuals[second]) continue;
      auto difference = *residuals[first];
      for (const float* next = residuals[second]->data(); float& value : difference.storage())
        value -= *next++;
      scatter.add(difference);
    }
    world.whitening_ = scatter.whitening();
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    require(whitening_.shape(0) == classes_.dimension(),
            "the supervectors' whitening does not match their classes");
    const auto blocks =
        detail::product(classes_.class_residuals(classes_.front()(spoken.speech), relevance), whitening_);
    return directions(frames_view(blocks.data(), 1, blocks.size()));
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    require(!takes.empty(), "enrolment needs at least one take");
    auto mean = zero_matrix(1, takes.front().unit_vectors().size());
    for (const auto& take : takes) {
      const auto& unit = take.unit_vectors();
      require_same_size(unit.size(), mean.size());
      for (std::size_t i = 0; i < mean.size(); ++i)
        mean.data()[i] += unit.data()[i] / static_cast<float>(takes.size());
    }
    return mean;
  }

  [[nodiscard]] double score(const speaker_model& model, const prepared& attempt) const {
    require_same_size(model.size(), attempt.unit_vectors().size());
    return detail::dot(model, attempt.unit_vectors());
  }

  [[nodiscard]] packed_takes pack(std::vector<prepared> takes) const { return takes; }

  [[nodiscard]] std::vector<double> score_packed(const speaker_model& model,
                                                 const packed_takes& others) const {
    std::vector<double> scores(others.size());
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = score(model, others[i]);
    return scores;
  }

  [[nodiscard]] std::vector<double> score_packed(const prepared& attempt, const packed_takes& others) const {
    return score_packed(attempt.unit_vectors(), others);
  }

  static void fields(auto& self, auto&& visit) {
    visit("classes", self.classes_);
    visit("whitening", self.whitening_);
  }

 private:
  static constexpr double relevance = 4;

  static void require_same_size(std::size_t a, std::size_t b) {
    if (a != b)
      throw unusable_input(reason::wrong_dimension, "supervectors of ", a, " and ", b,
                           " numbers cannot be compared");
  }

  sound_classes<FrontEnd> classes_;
  matrix<float> whitening_;
};

}  // namespace sayso

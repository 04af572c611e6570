#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/covariance/nuisance_directions.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/verification/scorers/directions.hpp"
#include "sayso/verification/scorers/sound_classes.hpp"

namespace sayso {

/// Describes an utterance by one long vector: its mean residual in each sound class, whitened by how such
/// means differ between a speaker's own takes, within a class and then across classes. The score is the
/// cosine, averaged over the takes. It ignores the order of the sounds, so it makes other errors than warping
/// does.
template <feature_extractor FrontEnd = lpc_front_end>
class supervector_scorer {
 public:
  static constexpr std::string_view name = "supervector";
  static constexpr bool averages_takes = true;

  struct options : sound_class_options<FrontEnd> {
    std::size_t nuisances = 64;  ///< directions across the classes; each is stored as one supervector
  };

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
    const std::size_t features = world.classes_.dimension();
    nuisance_scatter scatter(features);
    const auto within = differences(speech, residuals);
    for (std::size_t pair = 0; pair < within.shape(0); ++pair)
      scatter.add(to_matrix(frames_view(row_of(within, pair).data(), within.shape(1) / features, features)));
    world.whitening_ = scatter.whitening();
    if (settings.nuisances == 0) return world;

    context.for_each("supervectors", residuals.size(), [&](std::size_t i) {
      if (auto& each = residuals[i]) *each = world.supervector_of(*each).unit_vectors();
    });
    world.nuisances_ = nuisance_directions::fit(differences(speech, residuals), settings.nuisances);
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    require(whitening_.shape(0) == classes_.dimension(),
            "the supervectors' whitening does not match their classes");
    return supervector_of(classes_.class_residuals(classes_.front()(spoken.speech), relevance));
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    require(!takes.empty(), "enrolment needs at least one take");
    auto mean = zero_matrix(1, takes.front().unit_vectors().size());
    for (const auto& take : takes) {
      const auto& unit = take.unit_vectors();
      require_same_size(unit.size(), mean.size());
      detail::add_scaled(1 / static_cast<float>(takes.size()), unit.data(), mean.data(), mean.size());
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
    visit("nuisances", self.nuisances_);
  }

 private:
  static constexpr double relevance = 4;

  /// A row for each pair of takes that are both usable.
  [[gnu::cold]] static matrix<float> differences(const take_pairs& speech,
                                                 const std::vector<std::optional<matrix<float>>>& takes) {
    detail::positions usable;
    for (std::size_t i = 0; i < speech.pairs.size(); ++i)
      if (takes[speech.pairs[i].first] && takes[speech.pairs[i].second]) usable.push_back(i);
    auto rows = zero_matrix(usable.size(), takes[speech.pairs[usable.at(0)].first].value().size());
    for (std::size_t row = 0; row < usable.size(); ++row) {
      const auto [first, second] = speech.pairs[usable[row]];
      std::copy_n(takes[first].value().data(), rows.shape(1), row_of(rows, row).data());
      detail::add_scaled(-1.0F, takes[second].value().data(), row_of(rows, row).data(), rows.shape(1));
    }
    return rows;
  }

  [[nodiscard]] directions supervector_of(const matrix<float>& class_residuals) const {
    auto blocks = detail::product(class_residuals, whitening_);
    nuisances_.shorten({blocks.data(), blocks.size()});
    return directions(frames_view(blocks.data(), 1, blocks.size()));
  }

  static void require_same_size(std::size_t a, std::size_t b) {
    if (a != b)
      throw unusable_input(reason::wrong_dimension, "supervectors of ", a, " and ", b,
                           " numbers cannot be compared");
  }

  sound_classes<FrontEnd> classes_;
  matrix<float> whitening_;
  nuisance_directions nuisances_;
};

}  // namespace sayso

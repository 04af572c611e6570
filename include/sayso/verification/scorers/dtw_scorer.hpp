// Section 2 of Pandit, Kittler and Matas: templates, compared by dynamic time warping.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/dtw.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/verification/scorer.hpp"
#include "sayso/warping/symmetry.hpp"

namespace sayso {

enum class templates {
  average,     ///< the paper's one template, averaged recursively over the aligned takes
  every_take,  ///< the distance is the mean over the takes
};

/// Where a learnt distance, such as the weights g_i of eq. 1, comes from.
enum class variability {
  background,  ///< repeated takes of background speakers: one distance for all
  takes,       ///< each speaker's own takes; the background's if there is only one
};

/// What one speaker has of their own, in place of the world's.
template <distance_policy Distance>
struct dtw_enrolment {
  std::optional<Distance> distance{};        ///< from `fit_distance` on takes of another utterance, say
  std::optional<feature_subset> features{};  ///< from speaker-dependent selection
};

/// The score is minus the normalised warping cost, with the template as the first series.
template <distance_policy Distance = weighted_euclidean, warping_policy Warping = slanted_band,
          feature_extractor FrontEnd = lpc_front_end>
class dtw_scorer {
 public:
  static constexpr std::string_view name = "dtw";
  using aligner = dtw<Distance, Warping>;

  struct options {
    FrontEnd front_end{};  ///< moved to the background's sample rate
    Distance distance{};   ///< a learnt distance that is given here, already fitted, is kept
    Warping warping{};
    std::optional<feature_subset> features{};
    templates enrol_as = templates::average;
    variability learn_from = variability::background;
  };

  using prepared = matrix<float>;

  struct speaker_model {
    std::vector<matrix<float>> references;
    std::optional<aligner> own_aligner{};

    static void fields(auto& self, auto&& visit) {
      visit("references", self.references);
      visit("own_aligner", self.own_aligner);
    }
  };

  struct packed_takes {
    std::vector<prepared> takes;
    series_set<float> set;
  };

  static dtw_scorer train(std::span<const utterance> background, const options& settings = {},
                          const execution& context = {}) {
    dtw_scorer world;
    const audio* sound = background.empty() ? nullptr : background.front().speech.sound();
    world.front_end_ = sound ? settings.front_end.at_rate(sound->sample_rate_hz) : settings.front_end;
    world.enrol_as_ = settings.enrol_as;
    world.learn_from_ = settings.learn_from;
    if (!background.empty())
      world.dimension_ =
          sound ? world.front_end_.dimension() : background.front().speech.features()->shape(1);
    if (settings.features && world.dimension_ != 0) settings.features->require_within(world.dimension_);
    const auto learnt = is_fitted(settings.distance) ? std::nullopt : world.fit_distance(background, context);
    world.aligner_ = aligner(learnt.value_or(settings.distance), settings.warping, settings.features);
    return world;
  }

  /// A learnt distance, from aligned takes that share speaker and text. Nothing if no take is repeated.
  [[nodiscard]] std::optional<Distance> fit_distance(std::span<const utterance> speech,
                                                     const execution& context = {}) const {
    if (!learnt_distance<Distance>) return std::nullopt;
    constexpr std::size_t most_groups = 300;
    constexpr std::size_t most_takes = 4;
    std::map<std::pair<std::string, std::string>, std::vector<const utterance*>> by_key;
    for (const auto& spoken : speech) by_key[{spoken.speaker, spoken.text}].push_back(&spoken);
    std::vector<std::span<const utterance* const>> groups;
    for (const auto& [key, group] : by_key)
      if (group.size() > 1) groups.emplace_back(group.data(), std::min(group.size(), most_takes));
    const std::size_t used = std::min(groups.size(), most_groups);
    return fit_to_groups(context.map("variability", used, [&](std::size_t i) {
      std::vector<prepared> takes;
      for (const auto* spoken : groups[i * groups.size() / used])
        if (auto take = if_usable([&] { return prepare(*spoken); })) takes.push_back(std::move(*take));
      return takes;
    }));
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    prepared features = features_of(front_end_, spoken.speech);
    if (dimension_ != 0 && features.shape(1) != dimension_)
      throw unusable_input(reason::wrong_dimension, "a frame has ", features.shape(1),
                           " features, and the model ", dimension_);
    return features;
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes, dtw_enrolment<Distance> own = {}) const {
    require(!takes.empty(), "enrolment needs at least one take");
    speaker_model model{{takes.begin(), takes.end()}};
    if (!own.distance && learn_from_ == variability::takes) own.distance = fit_to_groups({model.references});
    if (own.distance || own.features)
      model.own_aligner = aligner(own.distance.value_or(aligner_.frame_distance()), aligner_.warping_rule(),
                                  own.features ? own.features : aligner_.subset());
    // As in the paper, the template is made with all features, so that it serves every subset.
    if (enrol_as_ == templates::average)
      model.references = {average_takes(aligner_of(model).with_subset({}), takes)};
    return model;
  }

  [[nodiscard]] double score(const speaker_model& model, const prepared& attempt, workspace& scratch) const {
    double total = 0;
    for (const auto& reference : model.references) {
      const warp_cost cost = aligner_of(model).distance(reference, attempt, {.scratch = &scratch});
      if (!cost.found())
        throw unusable_input(reason::no_path, "the warping cannot align ", attempt.shape(0), " frames with ",
                             reference.shape(0));
      total += cost.normalised;
    }
    return -total / static_cast<double>(model.references.size());
  }

  [[nodiscard]] packed_takes pack(std::vector<prepared> takes) const {
    auto set = aligner_.pack(takes);
    return {std::move(takes), std::move(set)};
  }

  [[nodiscard]] std::vector<double> score_packed(const speaker_model& model,
                                                 const packed_takes& attempts) const {
    std::vector<double> scores(attempts.takes.size());
    const auto set = model.own_aligner ? model.own_aligner->pack(attempts.takes) : attempts.set;
    for (const auto& reference : model.references) {
      const auto costs = aligner_of(model).distances(reference, set);
      for (std::size_t i = 0; i < costs.size(); ++i)
        scores[i] -= costs[i].normalised / static_cast<double>(model.references.size());
    }
    return scores;
  }

  [[nodiscard]] std::vector<double> score_packed(const prepared& attempt, const packed_takes& models) const {
    if (is_symmetric(aligner_.warping_rule())) return score_packed(speaker_model{{attempt}}, models);
    std::vector<double> scores;
    scores.reserve(models.takes.size());
    workspace scratch;
    for (const auto& take : models.takes)
      scores.push_back(-aligner_.distance(take, attempt, {.scratch = &scratch}).normalised);
    return scores;
  }

  [[nodiscard]] const FrontEnd& front_end() const { return front_end_; }
  [[nodiscard]] const aligner& aligner_of(const speaker_model& model) const {
    return model.own_aligner ? *model.own_aligner : aligner_;
  }

  static void fields(auto& self, auto&& visit) {
    visit("front_end", self.front_end_);
    visit("dimension", self.dimension_);
    visit("aligner", self.aligner_);
    visit("enrol_as", self.enrol_as_);
    visit("learn_from", self.learn_from_);
  }

 private:
  static bool is_fitted(const Distance& distance) {
    if constexpr (requires { distance.features(); }) return distance.features() != 0;
    return false;
  }

  /// Aligns with plain distances, fits, and then does both again with what it learnt.
  static std::optional<Distance> fit_to_groups(const std::vector<std::vector<prepared>>& groups) {
    std::optional<Distance> fitted;
    if constexpr (learnt_distance<Distance>) {
      for (int round = 0; round < 2; ++round) {
        const dtw<Distance, slanted_band> connected(fitted.value_or(Distance{}));
        std::vector<float> values;
        std::size_t features = 0;
        for (const auto& takes : groups) {
          if (takes.size() < 2) continue;
          const auto differences = aligned_differences(connected, takes);
          values.insert(values.end(), differences.data(), differences.data() + differences.size());
          features = differences.shape(1);
        }
        if (std::ranges::all_of(values, [](float difference) { return difference == 0; })) break;
        fitted = Distance::fit(frames_view(values.data(), values.size() / features, features));
      }
    }
    return fitted;
  }

  FrontEnd front_end_;
  std::size_t dimension_ = 0;  // 0 with no background: any, so long as takes and attempts agree
  aligner aligner_;
  templates enrol_as_ = templates::average;
  variability learn_from_ = variability::background;
};

}  // namespace sayso

// The background takes and models that scores are normalised against.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/normalisation/policy.hpp"
#include "sayso/verification/enrolled_words.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso::detail {

template <scorer S>
struct cohort_take {
  std::uint32_t speaker = 0;
  std::string text;
  typename S::prepared take;

  static void fields(auto& self, auto&& visit) {
    visit("speaker", self.speaker);
    visit("text", self.text);
    visit("take", self.take);
  }
};

struct cohort_choice {
  std::size_t utterance = 0;
  double speed = 1;
};

/// Up to `size` takes of each text: every speaker's first, then those at each of the other speeds, then every
/// speaker's second, and so on.
inline std::vector<cohort_choice> spread_over_speakers(std::span<const utterance> background,
                                                       std::size_t size, std::span<const double> speeds) {
  positions_by_key said_before;
  std::vector<cohort_choice> choices;
  std::vector<double> turns;
  for (std::size_t i = 0; i < background.size(); ++i) {
    positions& earlier = said_before[joint_key(background[i].speaker, background[i].text)];
    for (std::size_t speed = 0; speed <= (background[i].speech.sound() ? speeds.size() : 0); ++speed) {
      choices.push_back({i, speed == 0 ? 1 : speeds[speed - 1]});
      turns.push_back(static_cast<double>(earlier.size() * (speeds.size() + 1) + speed));
    }
    earlier.push_back(i);
  }
  positions_by_key taken;
  std::vector<cohort_choice> chosen;
  for (const std::size_t k : rising_order(turns))
    if (positions& same_text = taken[background[choices[k].utterance].text]; same_text.size() < size) {
      same_text.push_back(k);
      chosen.push_back(choices[k]);
    }
  return chosen;
}

/// The finite scores, highest first.
inline std::vector<cohort_score> ranked(std::span<const double> scores,
                                        std::span<const std::uint32_t> speakers) {
  std::vector<double> keys(scores.size());
  std::size_t finite = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    keys[i] = std::isfinite(scores[i]) ? -scores[i] : std::numeric_limits<double>::infinity();
    finite += std::isfinite(scores[i]) ? 1U : 0U;
  }
  const positions order = rising_order(keys);
  std::vector<cohort_score> side(finite);
  for (std::size_t i = 0; i < finite; ++i) side[i] = {scores[order[i]], speakers[order[i]]};
  return side;
}

inline void drop_speaker(std::vector<cohort_score>& side, std::optional<std::uint32_t> speaker) {
  std::erase_if(side, [speaker](const cohort_score& each) { return each.speaker == speaker; });
}

/// A scorer may score many takes at once, faster than one by one, if a one-take model and an attempt are
/// alike: `pack(takes)` lays them out, and `score_packed(model or attempt, packed)` gives a score for each,
/// not finite if none.
template <class S>
concept packs_takes = requires { typename S::packed_takes; };

/// For a fixed-phrase scorer, takes of one phrase, each also a model. For a prompted scorer, takes of any
/// text, with one model for each speaker.
template <scorer S>
class cohort {
 public:
  cohort() = default;
  cohort(const S& world, std::span<const cohort_take<S>> all, const positions& members,
         const execution& context) {
    std::vector<positions> groups;  // each model's takes
    for (const std::size_t member : members) {
      const cohort_take<S>& each = all[member];
      const auto model = static_cast<std::size_t>(
          prompted<S> ? std::ranges::find(model_speakers_, each.speaker) - model_speakers_.begin()
                      : std::ssize(groups));
      if (model == groups.size()) {
        groups.emplace_back();
        model_speakers_.push_back(each.speaker);
      }
      groups[model].push_back(takes_.size());
      takes_.push_back(each.take);
      texts_.push_back(each.text);
      take_speakers_.push_back(each.speaker);
    }
    if constexpr (packs_takes<S>) {
      models_ = world.pack(std::move(takes_));
    } else {
      models_ = context.map("cohort", groups.size(), [&](std::size_t model) {
        std::vector<typename S::prepared> own;
        for (const std::size_t take : groups[model]) own.push_back(takes_[take]);
        return world.enrol(own);
      });
    }
  }

  /// The model's scores on up to `most` takes of words that it has.
  [[nodiscard]] std::vector<cohort_score> model_side(const S& world, const typename S::speaker_model& model,
                                                     const enrolled_words& words, std::size_t most) const {
    if constexpr (packs_takes<S>) {
      return ranked(world.score_packed(model, models_), take_speakers_);
    } else {
      workspace scratch;
      std::vector<double> scores(takes_.size(), no_score);
      for (std::size_t i = 0, used = 0; i < takes_.size() && used < most; ++i) {
        if (!words.cover(texts_[i])) continue;
        scores[i] = score_or_none(world, model, takes_[i], scratch);
        ++used;
      }
      return ranked(scores, take_speakers_);
    }
  }

  [[nodiscard]] std::vector<cohort_score> attempt_side(const S& world,
                                                       const typename S::prepared& attempt) const {
    if constexpr (packs_takes<S>) {
      return ranked(world.score_packed(attempt, models_), model_speakers_);
    } else {
      workspace scratch;
      std::vector<double> scores;
      for (const auto& model : models_) scores.push_back(score_or_none(world, model, attempt, scratch));
      return ranked(scores, model_speakers_);
    }
  }

 private:
  static constexpr double no_score = std::numeric_limits<double>::quiet_NaN();

  static auto no_models() {
    if constexpr (packs_takes<S>)
      return typename S::packed_takes{};
    else
      return std::vector<typename S::speaker_model>{};
  }

  static double score_or_none(const S& world, const typename S::speaker_model& model,
                              const typename S::prepared& attempt, workspace& scratch) {
    return if_usable([&] { return score_with(world, model, attempt, scratch).speaker; }).value_or(no_score);
  }

  std::vector<typename S::prepared> takes_;
  std::vector<std::string> texts_;
  std::vector<std::uint32_t> take_speakers_;
  decltype(no_models()) models_;
  std::vector<std::uint32_t> model_speakers_;
};

}  // namespace sayso::detail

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
#include "sayso/signal/augmentation.hpp"
#include "sayso/verification/enrolled_words.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso::detail {

/// What depends only on the type of a prepared take is compiled once for all scorers that share it.
template <class Take>
struct cohort_take {
  std::uint32_t speaker = 0;
  std::string text;
  Take take;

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
[[gnu::cold]] inline std::vector<cohort_choice> spread_over_speakers(std::span<const utterance> background,
                                                                     std::size_t size,
                                                                     std::span<const double> speeds) {
  const std::size_t rounds = speeds.size() + 1;  // for each take
  counts_by_key said_before;
  std::vector<double> turns(background.size() * rounds);
  for (std::size_t i = 0; i < background.size(); ++i) {
    const std::size_t earlier = said_before[joint_key(background[i].speaker, background[i].text)]++;
    for (std::size_t round = 0; round < rounds; ++round)
      turns[i * rounds + round] = static_cast<double>(earlier * rounds + round);
  }

  counts_by_key taken;
  std::vector<cohort_choice> chosen;
  for (const std::size_t k : rising_order(turns)) {
    const utterance& spoken = background[k / rounds];
    const std::size_t round = k % rounds;
    if ((round == 0 || spoken.speech.sound()) && taken[spoken.text]++ < size)
      chosen.push_back({k / rounds, round == 0 ? 1 : speeds[round - 1]});
  }
  return chosen;
}

inline utterance as_chosen(std::span<const utterance> background, const cohort_choice& choice) {
  utterance spoken = background[choice.utterance];
  if (choice.speed != 1) spoken.speech = at_speed(*spoken.speech.sound(), choice.speed);
  return spoken;
}

inline std::optional<std::uint32_t> number_of(const std::vector<std::string>& speakers,
                                              const std::string& speaker) {
  for (std::uint32_t number = 0; number < speakers.size(); ++number)
    if (speakers[number] == speaker) return number;
  return std::nullopt;
}

/// Adds a take and, if there are fewer than `most_speakers`, its speaker. Otherwise it is left out.
template <class Take>
[[gnu::cold]] void add_to_cohort(const utterance& spoken, Take take, std::size_t most_speakers,
                                 std::vector<std::string>& speakers, std::vector<cohort_take<Take>>& takes) {
  if (!number_of(speakers, spoken.speaker) && speakers.size() < most_speakers)
    speakers.push_back(spoken.speaker);
  if (const auto number = number_of(speakers, spoken.speaker))
    takes.push_back({*number, spoken.text, std::move(take)});
}

/// The phrases that have enough takes for a cohort. With `any_text` there is one, which serves every prompt.
class cohort_phrases {
 public:
  // Fewer would give a deviation too erratic to divide by.
  static constexpr std::size_t least_takes = 10;
  static constexpr std::size_t least_speakers = 4;

  cohort_phrases() = default;

  template <class Take>
  [[gnu::cold]] cohort_phrases(const std::vector<cohort_take<Take>>& all, bool any_text)
      : any_text_(any_text) {
    for (std::size_t i = 0; i < all.size(); ++i) takes_[any_text ? "" : all[i].text].push_back(i);
    for (const auto& [phrase, takes] : takes_) {
      positions speakers;
      for (const std::size_t take : takes)
        if (const std::size_t speaker = all[take].speaker;
            speakers.size() < least_speakers && std::count(speakers.begin(), speakers.end(), speaker) == 0)
          speakers.push_back(speaker);
      if (takes.size() >= least_takes && speakers.size() >= least_speakers) phrases_.push_back(phrase);
    }
  }

  [[nodiscard]] std::size_t size() const { return phrases_.size(); }
  [[nodiscard]] const positions& takes_of(std::size_t phrase) const { return takes_.at(phrases_[phrase]); }

  /// `size()` if the text has no cohort.
  [[nodiscard]] std::size_t find(const std::string& text) const {
    if (any_text_) return 0;
    const auto found = std::lower_bound(phrases_.begin(), phrases_.end(), text);
    return found != phrases_.end() && *found == text ? static_cast<std::size_t>(found - phrases_.begin())
                                                     : size();
  }

 private:
  bool any_text_ = false;
  positions_by_key takes_;
  std::vector<std::string> phrases_;
};

/// The finite scores, highest first.
inline std::vector<cohort_score> ranked(const std::vector<double>& scores, const positions& speakers) {
  std::vector<double> keys(scores.size());
  std::size_t finite = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    keys[i] = std::isfinite(scores[i]) ? -scores[i] : std::numeric_limits<double>::infinity();
    finite += std::isfinite(scores[i]) ? 1U : 0U;
  }
  const positions order = rising_order(keys);
  std::vector<cohort_score> side(finite);
  for (std::size_t i = 0; i < finite; ++i)
    side[i] = {scores[order[i]], static_cast<std::uint32_t>(speakers[order[i]])};
  return side;
}

/// Fills `rest` with the side's scores of all other speakers.
[[gnu::noinline]] inline void leave_out(std::optional<std::uint32_t> speaker,
                                        const std::vector<cohort_score>& side,
                                        std::vector<cohort_score>& rest) {
  rest.resize(side.size());
  cohort_score* next = rest.data();
  for (const cohort_score& each : side)
    if (!speaker || each.speaker != *speaker) *next++ = each;
  rest.resize(static_cast<std::size_t>(next - rest.data()));
}

/// A scorer may score many takes at once, faster than one by one, if a one-take model and an attempt are
/// alike: `pack(takes)` lays them out, and `score_packed(model or attempt, packed)` gives a score for each,
/// not finite if none.
template <class S>
concept packs_takes = requires { typename S::packed_takes; };

/// A packing scorer sets `averages_takes` if a model's score is the mean of those of its takes as attempts.
template <class S>
concept averages_takes = packs_takes<S> && S::averages_takes;

/// For a fixed-phrase scorer, takes of one phrase, each also a model. For a prompted scorer, takes of any
/// text, with one model for each speaker.
template <scorer S>
class cohort {
 public:
  cohort() = default;
  [[gnu::noinline]] cohort(const S& world, const std::vector<cohort_take<typename S::prepared>>& all,
                           const positions& members, const execution& context) {
    for (const std::size_t member : members) {
      takes_.push_back(all[member].take);
      take_speakers_.push_back(all[member].speaker);
    }
    if constexpr (packs_takes<S>) {
      models_ = world.pack(std::move(takes_));
      model_speakers_ = take_speakers_;
    } else {
      std::vector<positions> groups;  // each model's takes
      for (std::size_t take = 0; take < members.size(); ++take) {
        const auto model = static_cast<std::size_t>(
            prompted<S> ? std::ranges::find(model_speakers_, take_speakers_[take]) - model_speakers_.begin()
                        : std::ssize(groups));
        if (model == groups.size()) {
          groups.emplace_back();
          model_speakers_.push_back(take_speakers_[take]);
        }
        groups[model].push_back(take);
        texts_.push_back(all[members[take]].text);
      }
      models_ = context.map("cohort", groups.size(), [&](std::size_t model) {
        std::vector<typename S::prepared> own;
        for (const std::size_t take : groups[model]) own.push_back(takes_[take]);
        return world.enrol(span_of(own));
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

  /// The attempt's score on each model.
  [[nodiscard]] std::vector<double> scores_of(const S& world, const typename S::prepared& attempt) const {
    if constexpr (packs_takes<S>) {
      return world.score_packed(attempt, models_);
    } else {
      workspace scratch;
      std::vector<double> scores;
      for (const auto& model : models_) scores.push_back(score_or_none(world, model, attempt, scratch));
      return scores;
    }
  }

  [[nodiscard]] std::vector<cohort_score> side_of(const std::vector<double>& scores_on_models) const {
    return ranked(scores_on_models, model_speakers_);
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
  positions take_speakers_;
  decltype(no_models()) models_;
  positions model_speakers_;
};

}  // namespace sayso::detail

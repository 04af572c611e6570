// Which trials a group of held-out speakers can supply. Nothing here knows of scorers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/fingerprint.hpp"
#include "sayso/core/grouping.hpp"
#include "sayso/core/random.hpp"
#include "sayso/core/utterance.hpp"
#include "sayso/signal/augmentation.hpp"
#include "sayso/verification/enrolled_words.hpp"

namespace sayso {

enum class trial_label { target, impostor, wrong_phrase };

namespace detail {

/// Indices refer to the plan's utterances.
struct planned_model {
  std::vector<std::size_t> takes;
  enrolled_words words;
  std::vector<std::pair<std::size_t, trial_label>> attempts;
};

struct trial_plan {
  std::vector<utterance> utterances;
  std::vector<planned_model> models;
};

/// A recording cut in the middle of its loud speech: the first half only, or the halves swapped.
inline recording cut_up(const recording& whole, bool swap_halves) {
  const auto cut = [swap_halves](std::vector<float> values, std::size_t middle) {
    const auto half = values.begin() + static_cast<std::ptrdiff_t>(middle);
    if (swap_halves)
      std::ranges::rotate(values, half);
    else
      values.erase(half, values.end());
    return values;
  };
  if (const audio* sound = whole.sound()) {
    const auto loud = find_speech(levels_of(*sound), {.below_peak_db = 15});
    const std::size_t middle = loud ? (loud->begin + loud->end) * block_length(sound->sample_rate_hz) / 2
                                    : sound->samples.size() / 2;
    return audio{cut(sound->samples, middle), sound->sample_rate_hz};
  }
  const frames_view<float> frames = *whole.features();
  const auto values =
      cut({frames.values().begin(), frames.values().end()}, frames.frames() / 2 * frames.features());
  return to_matrix(frames_view(values.data(), values.size() / frames.features(), frames.features()));
}

/// The same voices in what no background has: each phrase played backwards, through a channel of its own.
/// All speakers of a phrase share the channel, as users of one device do.
inline std::vector<utterance> made_unfamiliar(std::vector<utterance> speech, std::uint64_t seed) {
  for (utterance& spoken : speech) {
    if (const audio* sound = spoken.speech.sound()) {
      random_source random(fingerprint_of(spoken.text, seed));
      const filter_chain channel = random_channel(sound->sample_rate_hz, random);
      spoken.speech = channel(audio{{sound->samples.rbegin(), sound->samples.rend()}, sound->sample_rate_hz});
    } else {
      auto frames = *spoken.speech.features();
      for (std::size_t t = 0, last = frames.shape(0) - 1; 2 * t + 1 < frames.shape(0); ++t)
        std::ranges::swap_ranges(row_of(frames, t), row_of(frames, last - t));
      spoken.speech = frames;
    }
  }
  return speech;
}

/// Each target is tried again in another room, noise and channel.
inline void add_altered_targets(trial_plan& plan, const augmentation_options& options,
                                random_source& random) {
  positions copy_of(plan.utterances.size());  // 0 until there is one
  for (planned_model& model : plan.models)
    for (const auto& [attempt, label] : std::vector(model.attempts)) {
      utterance spoken = plan.utterances[attempt];
      if (label != trial_label::target || !spoken.speech.sound()) continue;
      if (copy_of[attempt] == 0) {
        copy_of[attempt] = plan.utterances.size();
        spoken.speech = augmented(*spoken.speech.sound(), random, options);
        plan.utterances.push_back(std::move(spoken));
      }
      model.attempts.emplace_back(copy_of[attempt], label);
    }
}

/// Enrols each speaker's phrases from 1, 2, 3, 5 and 8 takes, so that calibration sees every size of model.
class trial_planner {
 public:
  /// With `any_order`, a speaker's one-off texts (random digit strings, say) are enrolled together.
  trial_planner(std::span<const utterance> speech, bool any_order, random_source& random)
      : any_order_(any_order), random_(random) {
    positions_by_key by_text;
    positions_by_key by_speaker_and_text;
    positions_by_key first_times;  // each speaker's first utterance of a text
    for (std::size_t i = 0; i < speech.size(); ++i) {
      by_text[speech[i].text].push_back(i);
      positions& own = by_speaker_and_text[joint_key(speech[i].speaker, speech[i].text)];
      if (own.empty()) first_times[speech[i].text].push_back(i);
      own.push_back(i);
    }
    positions_by_key by_key;
    for (std::size_t i = 0; i < speech.size(); ++i) {
      const std::size_t times = by_text[speech[i].text].size();
      const bool one_off = any_order && (times < 3 || times == first_times[speech[i].text].size());
      by_key[joint_key(speech[i].speaker, one_off ? "" : speech[i].text)].push_back(i);
    }
    std::vector<positions> groups;
    for (const auto& [key, group] : by_key) groups.push_back(group);
    random_.shuffle(groups);
    // Groups that can supply targets come first, in case there are more than we need.
    for (const bool has_targets : {true, false})
      for (const positions& group : groups) {
        if ((group.size() > 1) != has_targets || plan_.utterances.size() >= most_utterances) continue;
        auto& kept = groups_.emplace_back();
        for (std::size_t i = 0; i < std::min(group.size(), most_in_group); ++i) {
          kept.push_back(plan_.utterances.size());
          plan_.utterances.push_back(speech[group[i]]);
        }
      }
    genuine_ = plan_.utterances.size();
  }

  trial_plan plan(bool with_wrong_phrases) && {
    for (const auto& group : groups_) {
      const std::size_t first_model = plan_.models.size();
      planned_model model;
      std::size_t size = 0;
      for (const std::size_t take : group) {
        model.takes.push_back(take);
        model.words.add(at(take).text);
        if (size == model_sizes.size() || model.words.takes_of(at(group.front()).text) < model_sizes.at(size))
          continue;
        ++size;
        plan_.models.push_back(with_attempts(model, group));
      }
      if (with_wrong_phrases && group.size() > 1) add_wrong_phrases(group, first_model);
      if (with_wrong_phrases && any_order_ && group.size() > 1) add_near_misses(group, first_model);
    }
    return std::move(plan_);
  }

 private:
  static constexpr std::array<double, 5> model_sizes{1, 2, 3, 5, 8};
  static constexpr std::size_t most_utterances = 1000;
  static constexpr std::size_t most_in_group = 24;
  static constexpr std::size_t most_impostors = 40;

  [[nodiscard]] const utterance& at(std::size_t index) const { return plan_.utterances[index]; }

  [[nodiscard]] bool fits(const planned_model& model, std::size_t attempt) const {
    return any_order_ ? model.words.cover(at(attempt).text)
                      : at(attempt).text == at(model.takes.front()).text;
  }

  planned_model with_attempts(planned_model model, std::span<const std::size_t> group) {
    const auto session_enrolled = [&](std::size_t attempt) {
      return std::ranges::any_of(model.takes,
                                 [&](std::size_t take) { return at(take).session == at(attempt).session; });
    };
    // An attempt comes on another day, so targets from an enrolled session serve only if there is no other.
    const auto later = group.subspan(model.takes.size());
    const bool one_session = std::ranges::all_of(later, session_enrolled);
    for (const std::size_t attempt : later)
      if (fits(model, attempt) && (one_session || !session_enrolled(attempt)))
        model.attempts.emplace_back(attempt, trial_label::target);

    std::vector<std::size_t> impostors;
    for (std::size_t attempt = 0; attempt < genuine_; ++attempt)
      if (at(attempt).speaker != at(group.front()).speaker && fits(model, attempt))
        impostors.push_back(attempt);
    random_.shuffle(impostors);
    for (const std::size_t attempt : std::span(impostors).first(std::min(impostors.size(), most_impostors)))
      model.attempts.emplace_back(attempt, trial_label::impostor);
    return model;
  }

  /// The speaker's last take cut up, and another of their texts, each passed off as that take's words.
  void add_wrong_phrases(std::span<const std::size_t> group, std::size_t first_model) {
    const utterance right = at(group.back());
    std::vector<recording> wrong{cut_up(right.speech, random_.below(2) == 0)};
    std::vector<std::size_t> others;
    for (std::size_t other = 0; other < genuine_; ++other)
      if (at(other).speaker == right.speaker && at(other).text != right.text) others.push_back(other);
    if (!others.empty()) wrong.push_back(at(others[random_.below(others.size())]).speech);
    for (auto& speech : wrong)
      add_wrong_phrase({std::move(speech), right.text, right.speaker, right.session}, group.size() - 1,
                       first_model);
  }

  /// The later takes of a prompted scorer's strings, each against its prompt with one word changed.
  void add_near_misses(std::span<const std::size_t> group, std::size_t first_model) {
    for (std::size_t take = group.size() / 2; take < group.size(); ++take) {
      utterance spoken = at(group[take]);
      auto words = words_of(spoken.text);
      const auto enrolled = words_of(at(group.front()).text);
      if (words.size() < 2 || enrolled.empty()) continue;
      const std::string& other = enrolled[random_.below(enrolled.size())];
      if (std::exchange(words[random_.below(words.size())], other) == other) continue;
      spoken.text = words.front();
      for (const auto& word : std::span(words).subspan(1)) spoken.text += ' ' + word;
      add_wrong_phrase(std::move(spoken), take, first_model);
    }
  }

  /// For the models from `first_model` on that have at most `most_takes` takes.
  void add_wrong_phrase(utterance spoken, std::size_t most_takes, std::size_t first_model) {
    const std::size_t attempt = plan_.utterances.size();
    plan_.utterances.push_back(std::move(spoken));
    for (auto& model : std::span(plan_.models).subspan(first_model))
      if (model.takes.size() <= most_takes && fits(model, attempt))
        model.attempts.emplace_back(attempt, trial_label::wrong_phrase);
  }

  bool any_order_;
  random_source& random_;
  trial_plan plan_;
  std::vector<std::vector<std::size_t>> groups_;  // one speaker's takes of one phrase
  std::size_t genuine_ = 0;                       // utterances before the made-up wrong phrases
};

}  // namespace detail
}  // namespace sayso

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
  positions takes;
  std::vector<std::pair<std::size_t, trial_label>> attempts{};

  void add(std::size_t attempt, trial_label label) { attempts.emplace_back(attempt, label); }
};

struct trial_plan {
  std::vector<utterance> utterances;
  std::vector<planned_model> models;

  [[nodiscard]] enrolled_words words_of(const positions& takes) const {
    enrolled_words words;
    for (const std::size_t take : takes) words.add(utterances[take].text);
    return words;
  }
};

/// A recording cut in the middle of its loud speech: the first half only, or the halves swapped.
inline recording cut_up(const recording& whole, bool swap_halves) {
  const auto cut = [swap_halves](std::span<const float> values, std::size_t middle) {
    std::vector<float> kept(swap_halves ? values.size() : middle);
    const std::size_t moved = kept.size() - middle;
    std::copy_n(values.data(), middle, std::copy_n(values.data() + middle, moved, kept.data()));
    return kept;
  };
  if (const audio* sound = whole.sound()) {
    const auto loud = find_speech(levels_of(*sound), {.below_peak_db = 15});
    const std::size_t middle = loud ? (loud->begin + loud->end) * block_length(sound->sample_rate_hz) / 2
                                    : sound->samples.size() / 2;
    return audio{cut(sound->samples, middle), sound->sample_rate_hz};
  }
  const frames_view<float> frames = *whole.features();
  const auto values = cut(frames.values(), frames.frames() / 2 * frames.features());
  return to_matrix(frames_view(values.data(), values.size() / frames.features(), frames.features()));
}

/// The same voices in what no background has: each phrase played backwards, through a channel of its own.
/// All speakers of a phrase share the channel, as users of one device do.
[[gnu::cold]] inline void make_unfamiliar(std::vector<utterance>& speech, std::uint64_t seed) {
  for (utterance& spoken : speech) {
    if (const audio* sound = spoken.speech.sound()) {
      random_source random(fingerprint_of(spoken.text, seed));
      const filter_chain channel = random_channel(sound->sample_rate_hz, random);
      audio backwards = *sound;
      std::reverse(backwards.samples.begin(), backwards.samples.end());
      spoken.speech = channel(std::move(backwards));
    } else {
      const frames_view<float> frames = *spoken.speech.features();
      auto backwards = zero_matrix(frames.frames(), frames.features());
      for (std::size_t t = 0; t < frames.frames(); ++t)
        std::copy_n(frames[frames.frames() - 1 - t].data(), frames.features(), row_of(backwards, t).data());
      spoken.speech = backwards;
    }
  }
}

/// Each target is tried again in another room, noise and channel.
[[gnu::cold]] inline void add_altered_targets(trial_plan& plan, const augmentation_options& options,
                                              random_source& random) {
  positions copy_of(plan.utterances.size());  // 0 until there is one
  for (planned_model& model : plan.models)
    for (std::size_t i = 0, planned = model.attempts.size(); i < planned; ++i) {
      const auto [attempt, label] = model.attempts[i];
      utterance spoken = plan.utterances[attempt];
      if (label != trial_label::target || !spoken.speech.sound()) continue;
      if (copy_of[attempt] == 0) {
        copy_of[attempt] = plan.utterances.size();
        spoken.speech = augmented(*spoken.speech.sound(), random, options);
        plan.utterances.push_back(spoken);
      }
      model.add(copy_of[attempt], label);
    }
}

/// Enrols each speaker's phrases from 1, 2, 3, 5 and 8 takes, so that calibration sees every size of model.
class trial_planner {
 public:
  /// With `any_order`, a speaker's one-off texts (random digit strings, say) are enrolled together.
  [[gnu::cold]] trial_planner(std::span<const utterance> speech, bool any_order, random_source& random)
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
    const auto groups = shuffled(by_key, random_);
    // Groups that can supply targets come first, in case there are more than we need.
    for (const bool has_targets : {true, false})
      for (const positions& group : groups) {
        if ((group.size() > 1) != has_targets || plan_.utterances.size() >= most_utterances) continue;
        for (std::size_t i = 0; i < std::min(group.size(), most_in_group); ++i)
          plan_.utterances.push_back(speech[group[i]]);
        group_ends_.push_back(plan_.utterances.size());
      }
    genuine_ = plan_.utterances.size();
  }

  [[gnu::cold]] trial_plan plan(bool with_wrong_phrases) && {
    take_run group;
    for (const std::size_t end : group_ends_) {
      group = {group.end, end};
      const std::size_t first_model = plan_.models.size();
      enrolled_words words;
      for (std::size_t take = group.begin, size = 0; take < group.end && size < model_sizes.size(); ++take) {
        words.add(at(take).text);
        if (words.takes_of(at(group.begin).text) < model_sizes.at(size)) continue;
        ++size;
        add_model({group.begin, take + 1}, group.end, words);
      }
      if (with_wrong_phrases && group.size() > 1) add_wrong_phrases(group, first_model);
      if (with_wrong_phrases && any_order_ && group.size() > 1) add_near_misses(group, first_model);
    }
    return std::move(plan_);
  }

 private:
  /// Utterances [begin, end) of the plan.
  struct take_run {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - begin; }
  };

  static constexpr std::array<double, 5> model_sizes{1, 2, 3, 5, 8};
  static constexpr std::size_t most_utterances = 1000;
  static constexpr std::size_t most_in_group = 24;
  static constexpr std::size_t most_impostors = 40;

  [[nodiscard]] const utterance& at(std::size_t index) const { return plan_.utterances[index]; }

  [[nodiscard]] bool fits(const planned_model& model, const enrolled_words& words,
                          std::size_t attempt) const {
    return any_order_ ? words.cover(at(attempt).text) : at(attempt).text == at(model.takes.front()).text;
  }

  /// The rest of the takes' group, up to `group_end`, supplies the targets.
  [[gnu::cold]] void add_model(take_run takes, std::size_t group_end, const enrolled_words& words) {
    planned_model& model = plan_.models.emplace_back();
    for (std::size_t take = takes.begin; take < takes.end; ++take) model.takes.push_back(take);
    const auto session_enrolled = [&](std::size_t attempt) {
      for (const std::size_t take : model.takes)
        if (at(take).session == at(attempt).session) return true;
      return false;
    };
    // An attempt comes on another day, so targets from an enrolled session serve only if there is no other.
    bool one_session = true;
    for (std::size_t attempt = takes.end; attempt < group_end; ++attempt)
      one_session = one_session && session_enrolled(attempt);
    for (std::size_t attempt = takes.end; attempt < group_end; ++attempt)
      if (fits(model, words, attempt) && (one_session || !session_enrolled(attempt)))
        model.add(attempt, trial_label::target);

    positions impostors;
    for (std::size_t attempt = 0; attempt < genuine_; ++attempt)
      if (at(attempt).speaker != at(takes.begin).speaker && fits(model, words, attempt))
        impostors.push_back(attempt);
    random_.shuffle(impostors);
    for (std::size_t i = 0; i < std::min(impostors.size(), most_impostors); ++i)
      model.add(impostors[i], trial_label::impostor);
  }

  /// The speaker's last take cut up, and another of their texts, each passed off as that take's words.
  [[gnu::cold]] void add_wrong_phrases(take_run group, std::size_t first_model) {
    utterance spoken = at(group.end - 1);
    const recording whole = spoken.speech;
    const bool swap_halves = random_.below(2) == 0;
    spoken.speech = cut_up(whole, swap_halves);
    add_wrong_phrase(spoken, group.size() - 1, first_model);
    positions others;
    for (std::size_t other = 0; other < genuine_; ++other)
      if (at(other).speaker == spoken.speaker && at(other).text != spoken.text) others.push_back(other);
    if (others.empty() && swap_halves) return;
    // A first half is mostly known to be cut off, and then teaches nothing, so it is never the only one.
    spoken.speech = others.empty() ? cut_up(whole, true) : at(others[random_.below(others.size())]).speech;
    add_wrong_phrase(spoken, group.size() - 1, first_model);
  }

  /// The later takes of a prompted scorer's strings, each against its prompt with one word changed.
  [[gnu::cold]] void add_near_misses(take_run group, std::size_t first_model) {
    const auto enrolled = words_of(at(group.begin).text);
    for (std::size_t take = group.size() / 2; take < group.size(); ++take) {
      utterance spoken = at(group.begin + take);
      auto words = words_of(spoken.text);
      if (words.size() < 2 || enrolled.empty()) continue;
      const std::string& other = enrolled[random_.below(enrolled.size())];
      if (std::exchange(words[random_.below(words.size())], other) == other) continue;
      spoken.text = words.front();
      for (std::size_t i = 1; i < words.size(); ++i) spoken.text.append(" ").append(words[i]);
      add_wrong_phrase(spoken, take, first_model);
    }
  }

  /// For the models from `first_model` on that have at most `most_takes` takes.
  [[gnu::cold]] void add_wrong_phrase(const utterance& spoken, std::size_t most_takes,
                                      std::size_t first_model) {
    const std::size_t attempt = plan_.utterances.size();
    plan_.utterances.push_back(spoken);
    for (std::size_t i = first_model; i < plan_.models.size(); ++i)
      if (planned_model& model = plan_.models[i];
          model.takes.size() <= most_takes && fits(model, plan_.words_of(model.takes), attempt))
        model.add(attempt, trial_label::wrong_phrase);
  }

  bool any_order_;
  random_source& random_;
  trial_plan plan_;
  positions group_ends_;     // a group is one speaker's takes of one phrase
  std::size_t genuine_ = 0;  // utterances before the made-up wrong phrases
};

}  // namespace detail
}  // namespace sayso

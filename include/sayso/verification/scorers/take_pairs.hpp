// Pairs of recordings that should score alike: what a scorer learns to ignore.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sayso/core/grouping.hpp"
#include "sayso/signal/augmentation.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

struct take_pair_options {
  /// Each take also meets a repeat in a random room, noise and channel. Features pass through unchanged.
  std::optional<augmentation_options> augmentation = augmentation_options{};
  double most_seconds = 900;  ///< of background speech; more is sampled, a speaker's phrase at a time
  std::uint64_t seed = 0;
};

struct take_pairs {
  std::vector<recording> takes;
  std::vector<std::string> texts;                          ///< of each take
  std::vector<std::pair<std::size_t, std::size_t>> pairs;  ///< same speaker, same words

  /// Each take is paired with the speaker's next take of that text, and with an altered copy of that one
  /// (of itself, if it is the only one).
  [[gnu::cold]] static take_pairs from(std::span<const utterance> background,
                                       const take_pair_options& options = {}, const execution& context = {}) {
    take_pairs result;
    std::vector<std::size_t> next;
    for (const auto& group : sampled_groups(background, options)) {
      const std::size_t first = result.takes.size();
      for (std::size_t i = 0; i < group.size(); ++i) {
        result.takes.push_back(background[group[i]].speech);
        result.texts.push_back(background[group[i]].text);
        next.push_back(first + (i + 1) % group.size());
        if (group.size() > 2 || i + 1 < group.size()) result.pairs.push_back({first + i, next.back()});
      }
    }
    if (options.augmentation && !next.empty() && result.takes.front().sound()) {
      const auto altered = context.map("augmenting", next.size(), [&](std::size_t i) {
        random_source random(options.seed * next.size() + i);
        const audio* sound = result.takes[next[i]].sound();
        require(sound != nullptr, "the background mixes audio and features");
        return recording(augmented(*sound, random, *options.augmentation));
      });
      for (std::size_t i = 0; i < next.size(); ++i) {
        result.pairs.push_back({i, result.takes.size()});
        result.takes.push_back(altered[i]);
        result.texts.push_back(result.texts[i]);
      }
    }
    require(!result.pairs.empty(), "the background needs a speaker who says the same words twice");
    return result;
  }

  /// `analyse(take)` of each take, or nothing where it is unusable.
  template <std::invocable<const recording&> Analyse>
  auto map(const Analyse& analyse, const execution& context) const {
    return context.map("features", takes.size(),
                       [&](std::size_t i) { return if_usable([&] { return analyse(takes[i]); }); });
  }

 private:
  [[gnu::cold]] static std::vector<detail::positions> sampled_groups(std::span<const utterance> background,
                                                                     const take_pair_options& options) {
    constexpr std::size_t most_in_group = 10;
    detail::positions_by_key by_key;
    for (std::size_t i = 0; i < background.size(); ++i)
      if (auto& group = by_key[detail::joint_key(background[i].speaker, background[i].text)];
          group.size() < most_in_group)
        group.push_back(i);
    random_source random(options.seed);
    auto groups = detail::shuffled(by_key, random);
    std::size_t kept = 0;
    for (double seconds = 0; kept < groups.size() && seconds < options.most_seconds; ++kept)
      for (const std::size_t i : groups[kept]) {
        const recording& take = background[i].speech;
        seconds +=
            take.sound() ? take.sound()->seconds() : static_cast<double>(take.features()->shape(0)) / 100;
      }
    while (groups.size() > kept) groups.pop_back();
    return groups;
  }
};

}  // namespace sayso

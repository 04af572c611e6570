#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sayso/verification/basic_verifier.hpp"

namespace sayso {

/// Who, among the speakers, is this? The false-accept rate is that of a stranger passing as any of them, so
/// each is tested at that rate divided by their number.
template <scorer S>
identification identify(const basic_verifier<S>& world,
                        std::span<const typename basic_verifier<S>::speaker_model> speakers,
                        const utterance& attempt, verify_options settings = {}) {
  if (!speakers.empty() && !speakers.front().threshold)
    settings.false_accept = settings.false_accept.value_or(world.decision_settings().false_accept) /
                            static_cast<double>(speakers.size());
  identification result;
  workspace scratch;
  std::map<std::string, typename basic_verifier<S>::prepared> by_phrase;
  for (const auto& speaker : speakers) {
    try {
      const utterance spoken = with_enrolled_phrase(attempt, speaker.takes);
      if (!by_phrase.contains(spoken.text)) by_phrase.emplace(spoken.text, world.prepare(spoken));
      result.verdicts.push_back(world.verify(speaker, by_phrase.at(spoken.text), scratch, settings));
    } catch (const unusable_input& error) {
      result.verdicts.push_back(verdict::unscorable(error));
    }
    const verdict& last = result.verdicts.back();
    if (last.accepted() && (!result.speaker || last.score > result.verdicts[*result.speaker].score))
      result.speaker = result.verdicts.size() - 1;
  }
  return result;
}

}  // namespace sayso

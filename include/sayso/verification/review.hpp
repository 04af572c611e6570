// Enrolment feedback: which take to record again, and why.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sayso/signal/take_quality.hpp"
#include "sayso/verification/basic_verifier.hpp"
#include "sayso/verification/take_remark.hpp"

namespace sayso {

struct review_options {
  double least_speech_seconds = 0.25;
  double most_clipped_fraction = 0.005;
  double least_snr_db = 12;
  double unlike_rate =
      0.05;  ///< a take is unlike the others if they reject it even at this false-accept rate
};

namespace detail {

inline void review_sound(std::size_t take, const audio& sound, const review_options& options,
                         std::vector<take_remark>& remarks) {
  const take_quality quality = quality_of(sound);
  if (quality.speech_seconds < options.least_speech_seconds)
    remarks.push_back(
        {take, take_fault::too_short, message("it has only ", quality.speech_seconds, " s of speech")});
  if (quality.clipped_fraction > options.most_clipped_fraction)
    remarks.push_back(
        {take, take_fault::clipped, "it is clipped: lower the gain or move back from the microphone"});
  if (quality.snr_db < options.least_snr_db)
    remarks.push_back({take, take_fault::noisy,
                       message("the speech is only ", std::lround(quality.snr_db), " dB above the noise")});
}

/// Each take's score over the threshold, against a model of the next few takes; 0 if they cannot score it.
template <scorer S, class Prepared>
std::vector<double> leave_one_out_margins(const basic_verifier<S>& world, const std::vector<Prepared>& takes,
                                          double rate) {
  constexpr std::size_t most_others = 10;
  std::vector<double> margins(takes.size());
  workspace scratch;
  for (std::size_t i = 0; i < takes.size(); ++i) {
    std::vector<Prepared> others;
    for (std::size_t step = 1; step < takes.size() && step <= most_others; ++step)
      others.push_back(takes[(i + step) % takes.size()]);
    const auto speaker = if_usable([&] { return world.enrol(std::span<const Prepared>(others)); });
    const verdict result = speaker ? world.verify(*speaker, takes[i], scratch, {rate}) : verdict{};
    if (result.outcome != decision::unscorable) margins[i] = result.score - result.threshold;
  }
  return margins;
}

}  // namespace detail

/// Remarks in the order of the takes; none if all are good. Of two takes that disagree, both are named.
template <scorer S, take_range Takes>
std::vector<take_remark> review(const basic_verifier<S>& world, const Takes& takes,
                                const review_options& options = {}) {
  using prepared = typename basic_verifier<S>::prepared;
  std::vector<take_remark> remarks;
  std::vector<prepared> usable;
  std::vector<std::size_t> numbers;
  std::size_t number = 0;
  for (const auto& take : takes) {
    try {
      const utterance spoken{take};
      usable.push_back(world.prepare(spoken));
      numbers.push_back(number);
      if (const audio* sound = spoken.speech.sound()) detail::review_sound(number, *sound, options, remarks);
    } catch (const unusable_input& error) {
      remarks.push_back({number, error.why() == reason::no_speech ? take_fault::silent : take_fault::unusable,
                         error.what()});
    }
    ++number;
  }

  // One stray take spoils the others' models too, so the worst is set aside before the rest are judged.
  const bool calibrated = world.decision_settings().threshold == threshold_rule::false_accept;
  while (calibrated && usable.size() > 1) {
    const auto margins = detail::leave_one_out_margins(world, usable, options.unlike_rate);
    const auto worst = std::ranges::min_element(margins) - margins.begin();
    if (margins.begin()[worst] >= 0) break;
    for (const std::size_t take : usable.size() == 2 ? numbers : std::vector{numbers.begin()[worst]})
      remarks.push_back({take, take_fault::unlike_the_others,
                         "it does not match the other takes: is it the same person, saying the same words?"});
    usable.erase(usable.begin() + worst);
    numbers.erase(numbers.begin() + worst);
  }
  std::ranges::stable_sort(remarks, {}, &take_remark::take);
  return remarks;
}

}  // namespace sayso

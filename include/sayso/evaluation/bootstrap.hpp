// Confidence intervals by resampling speakers. One speaker's trials are not independent of each other, so
// resampling trials would give intervals that are too narrow.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/evaluation/equal_error_rate.hpp"

namespace sayso {

struct bootstrap_options {
  std::size_t replicates = 1000;
  double confidence = 0.95;
  std::uint64_t seed = 1;
};

struct confidence_interval {
  double estimate = 0;  ///< with every speaker counted once
  double low = 0;
  double high = 0;
};

/// The percentile interval of `statistic(draws)`, where draws[s] is how often speaker s was drawn.
/// A replicate whose statistic is NaN is left out.
template <std::invocable<std::span<const std::size_t>> Statistic>
confidence_interval bootstrap(std::size_t speakers, const Statistic& statistic,
                              const bootstrap_options& options = {}) {
  require(speakers >= 2, "an interval over speakers needs at least 2 of them, not ", speakers);
  require(options.confidence > 0 && options.confidence < 1, "the confidence lies between 0 and 1, not ",
          options.confidence);
  std::vector<std::size_t> draws(speakers, 1);
  const double estimate = statistic(draws);
  random_source random(options.seed);
  std::vector<double> values;
  for (std::size_t replicate = 0; replicate < options.replicates; ++replicate) {
    std::ranges::fill(draws, 0);
    for (std::size_t draw = 0; draw < speakers; ++draw) ++draws[random.below(speakers)];
    if (const double value = statistic(draws); !std::isnan(value)) values.push_back(value);
  }
  require(!values.empty(), "none of the ", options.replicates, " bootstrap replicates gave a value");
  std::ranges::sort(values);
  const auto tail =
      static_cast<std::size_t>((1 - options.confidence) / 2 * static_cast<double>(values.size()));
  return {.estimate = estimate, .low = values[tail], .high = values[values.size() - 1 - tail]};
}

namespace detail {

/// The pooled EER with each speaker's trials counted draws[s] times. The trials are sorted once. A replicate
/// starts at the threshold of the original EER and walks the short way to its own.
class resampled_equal_error_rate {
 public:
  explicit resampled_equal_error_rate(std::span<const trial_scores> speakers)
      : below_start_(speakers.size()) {
    std::size_t count = 0;
    for (const auto& [targets, impostors] : speakers) {
      totals_.push_back({targets.size(), impostors.size()});
      count += targets.size() + impostors.size();
    }
    trials_.reserve(count);
    for (std::uint32_t speaker = 0; speaker < speakers.size(); ++speaker) {
      for (const double score : speakers[speaker].targets) trials_.push_back({score, speaker, true});
      for (const double score : speakers[speaker].impostors) trials_.push_back({score, speaker, false});
    }
    std::ranges::sort(trials_, {}, &trial::score);  // in place: a radix sort would double the memory
    const crossing original = walk(std::vector<std::size_t>(speakers.size(), 1));
    require(!std::isnan(original.rate), "error rates need both target and impostor trials");
    for (; start_ < original.rank; ++start_) ++below_start_[trials_[start_].speaker].of(trials_[start_]);
  }

  double operator()(std::span<const std::size_t> draws) const { return walk(draws).rate; }

 private:
  struct trial {
    double score;
    std::uint32_t speaker;
    bool target;
  };
  struct tally {
    std::size_t targets = 0;
    std::size_t impostors = 0;

    std::size_t& of(const trial& each) { return each.target ? targets : impostors; }
  };
  struct crossing {
    double rate;
    std::size_t rank;  ///< of the first trial on the segment that crosses the diagonal
  };

  static tally weighted_sum(std::span<const tally> tallies, std::span<const std::size_t> draws) {
    tally sum;
    for (std::size_t speaker = 0; speaker < draws.size(); ++speaker) {
      sum.targets += draws[speaker] * tallies[speaker].targets;
      sum.impostors += draws[speaker] * tallies[speaker].impostors;
    }
    return sum;
  }

  [[nodiscard]] crossing walk(std::span<const std::size_t> draws) const {
    const tally total = weighted_sum(totals_, draws);
    if (total.targets == 0 || total.impostors == 0) return {std::numeric_limits<double>::quiet_NaN(), 0};
    tally below = weighted_sum(below_start_, draws);
    const auto rates = [&] {
      return error_rates{share(total.impostors - below.impostors, total.impostors),
                         share(below.targets, total.targets)};
    };
    const auto crossed = [&] { return rates().false_accept <= rates().false_reject; };
    std::size_t rank = start_;
    while (crossed())
      for (const double tied = trials_[rank - 1].score; rank > 0 && trials_[rank - 1].score == tied; --rank)
        below.of(trials_[rank - 1]) -= draws[trials_[rank - 1].speaker];
    while (true) {
      const error_rates before = rates();
      const std::size_t first = rank;
      for (; rank < trials_.size() && trials_[rank].score == trials_[first].score; ++rank)
        below.of(trials_[rank]) += draws[trials_[rank].speaker];
      if (crossed()) return {equal_rate_between(before, rates()), first};
    }
  }

  std::vector<trial> trials_;
  std::vector<tally> totals_;
  std::vector<tally> below_start_;
  std::size_t start_ = 0;
};

}  // namespace detail

/// The pooled EER and its interval, from one `trial_scores` for each claimed speaker.
inline confidence_interval equal_error_rate_interval(std::span<const trial_scores> speakers,
                                                     const bootstrap_options& options = {}) {
  return bootstrap(speakers.size(), detail::resampled_equal_error_rate(speakers), options);
}

/// EER(first) - EER(second) for two systems on the same trials. Both see the same draws, so the interval is
/// much narrower than either system's own. The systems differ if it leaves out 0.
inline confidence_interval equal_error_rate_difference(std::span<const trial_scores> first,
                                                       std::span<const trial_scores> second,
                                                       const bootstrap_options& options = {}) {
  require(
      std::ranges::equal(first, second,
                         [](const trial_scores& a, const trial_scores& b) {
                           return a.targets.size() == b.targets.size() &&
                                  a.impostors.size() == b.impostors.size();
                         }),
      "a paired comparison needs both systems' scores on the same trials, with speakers in the same order");
  const detail::resampled_equal_error_rate first_rate(first);
  const detail::resampled_equal_error_rate second_rate(second);
  return bootstrap(
      first.size(),
      [&](std::span<const std::size_t> draws) { return first_rate(draws) - second_rate(draws); }, options);
}

}  // namespace sayso

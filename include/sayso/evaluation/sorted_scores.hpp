#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/errors.hpp"
#include "sayso/core/frozen.hpp"

namespace sayso {

/// The score of a trial that could not be scored. No threshold accepts it.
inline constexpr double unscorable_score = -std::numeric_limits<double>::infinity();

namespace detail {

/// For scores that are not NaN. Sorting is nearly all the cost of a large evaluation.
inline void radix_sort(std::vector<double>& scores) {
  constexpr unsigned digit_bits = 11;
  constexpr std::size_t digits = std::size_t{1} << digit_bits;
  if (scores.size() < digits) {
    std::ranges::sort(scores);
    return;
  }
  std::vector<double> sorted(scores.size());
  for (unsigned shift = 0; shift < 64; shift += digit_bits) {
    const auto digit_of = [shift](double score) {
      const auto bits = std::bit_cast<std::int64_t>(score);
      const auto rising = static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
      return (rising >> shift) % digits;
    };
    std::array<std::size_t, digits> next{};
    for (const double score : scores) ++next[digit_of(score)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const double score : scores) sorted[next[digit_of(score)]++] = score;
    scores.swap(sorted);
  }
}

}  // namespace detail

/// Scores in rising order, each finite or `unscorable_score`. Copies share the data, which never changes.
class sorted_scores {
 public:
  sorted_scores() : sorted_scores(std::vector<double>{}) {}
  sorted_scores(std::initializer_list<double> scores) : sorted_scores(std::vector(scores)) {}
  sorted_scores(std::vector<double> scores) {
    for (const double score : scores)
      require(score < std::numeric_limits<double>::infinity(),
              "a score is finite, or -infinity for an unscorable trial, not ", score);
    detail::radix_sort(scores);
    scores_ = frozen(std::move(scores));
  }

  [[nodiscard]] std::size_t size() const { return scores_->size(); }
  [[nodiscard]] bool empty() const { return scores_->empty(); }
  [[nodiscard]] auto begin() const { return scores_->begin(); }
  [[nodiscard]] auto end() const { return scores_->end(); }
  double operator[](std::size_t rank) const { return (*scores_)[rank]; }

  /// The scores at or above the threshold. With no threshold, all that are finite.
  [[nodiscard]] std::span<const double> accepted(double threshold = unscorable_score) const {
    return {std::lower_bound(begin(), end(), std::max(threshold, std::numeric_limits<double>::lowest())),
            end()};
  }

 private:
  frozen<std::vector<double>> scores_;
};

/// What every figure is computed from. `impostors` are any trials that should be rejected.
struct trial_scores {
  sorted_scores targets;
  sorted_scores impostors;

  [[nodiscard]] bool has_both() const { return !targets.empty() && !impostors.empty(); }

  void require_both() const {
    require(has_both(), "error rates need target and impostor trials, but there are ", targets.size(),
            " and ", impostors.size());
  }
};

}  // namespace sayso

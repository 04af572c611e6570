// Every kernel against the definition, for every step pattern, window and kind of end.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include <vector>

#include "sayso/dtw.hpp"
#include "support/dtw_oracle.hpp"
#include "support/random_series.hpp"
#include "support/warpings.hpp"

BOOST_AUTO_TEST_SUITE(dtw_against_oracle)

using namespace sayso;
using support::any_window;

/// Moves back and forth, and shuts some rows altogether.
struct ragged_window {
  static constexpr std::string_view name = "ragged";
  static frame_range allowed(std::ptrdiff_t i, std::ptrdiff_t n, std::ptrdiff_t m) {
    if (i == 3 && m % 5 == 0) return {2, 1};
    return {i * m / n - 1 - (i * 7 + m) % 13, i * m / n + 2 + (i * 5 + n) % 17};
  }
};

/// A user's pattern that reaches as far as a step may, and jumps over rows.
struct far_steps {
  static constexpr std::string_view name = "far";
  static constexpr std::array steps{step{{1, 0, 0.7}, {3, 1, 1.5}}, step{{0, 1, 1}, {1, 3, 3}},
                                    step{{2, 1, 1}}, step{{1, 1, 2.5}}};
};

const std::vector<any_window> windows{any_window(no_window{}),          any_window(sakoe_chiba_band{0}),
                                      any_window(sakoe_chiba_band{3}),  any_window(slanted_band{0, 1}),
                                      any_window(slanted_band{0.3, 2}), any_window(itakura_parallelogram{}),
                                      any_window(ragged_window{})};

const std::vector<relaxed_ends> all_ends{{},           {.a_begin = 9}, {.a_end = 9}, {.b_begin = 3},
                                         {.b_end = 3}, {2, 1, 1, 2},   subsequence};

bool close(double actual, double expected) {
  return actual == expected || std::abs(actual - expected) <= 2e-5 * std::min(actual, expected) + 1e-9;
}

template <class T>
std::vector<matrix<T>> series_of_lengths(random_source& random, const std::vector<std::size_t>& lengths) {
  std::vector<matrix<T>> all;
  all.reserve(lengths.size());
  for (const std::size_t frames : lengths) all.push_back(support::random_series<T>(random, frames, 2));
  return all;
}

/// Each first series against each second one: alone, in a batch, with the path, and under a bound.
template <class T, class Warping>
void check_all_pairs(const Warping& rule, const std::vector<matrix<T>>& firsts,
                     const std::vector<matrix<T>>& seconds) {
  const dtw<squared_euclidean, Warping> warp({}, rule);
  const auto set = warp.pack(seconds);
  workspace scratch;
  scratch.get<detail::warp::buffers<T>>().path.least_budget = 0;  // so that paths span several segments
  for (const matrix<T>& a : firsts) {
    const auto batched = warp.distances(a, set, {.scratch = &scratch});
    const double bound = std::min(batched[batched.size() / 2].normalised, 3.0);
    const auto bounded = warp.distances(a, set, {.scratch = &scratch, .abandon_above = bound});
    for (std::size_t k = 0; k < seconds.size(); ++k) {
      const matrix<T>& b = seconds[k];
      const support::dtw_oracle oracle(squared_euclidean{}, rule, a, b);
      const warp_cost expected = a.shape(0) + b.shape(0) <= 9 ? oracle.by_enumeration() : oracle.by_table();
      const warp_cost alone = warp.distance(a, b, {.scratch = &scratch});
      const alignment aligned = warp.align(a, b, {.scratch = &scratch});
      const warp_cost under_bound =
          alone.normalised <= bound ? alone : warp_cost{.outcome = warp_outcome::abandoned};
      const std::array agrees{
          alone.outcome == expected.outcome && close(alone.normalised, expected.normalised),
          batched[k] == alone,
          aligned.cost == alone,
          close(oracle.cost_of(aligned.path), alone.raw),
          bounded[k] == under_bound,
          warp.distance(a, b, {.scratch = &scratch, .abandon_above = bound}) == under_bound};
      if (const auto wrong = std::ranges::find(agrees, false); wrong != agrees.end())
        BOOST_FAIL("comparison " << wrong - agrees.begin() << " fails at " << a.shape(0) << " x "
                                 << b.shape(0) << ": " << alone.normalised << ", expected "
                                 << expected.normalised);
    }
  }
  BOOST_TEST(set.size() == seconds.size());
}

template <class T, class Steps>
void check_pattern() {
  random_source random(1);
  const auto firsts = series_of_lengths<T>(random, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13, 16, 17, 25, 33});
  const auto seconds =
      series_of_lengths<T>(random, {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 15, 16, 17, 17,
                                    18, 18, 19, 19, 20, 20, 21, 21, 22, 23, 24, 25, 26, 31, 32, 33});
  for (std::size_t window = 0; window < windows.size(); ++window)
    for (std::size_t ends = 0; ends < all_ends.size(); ++ends)
      BOOST_TEST_CONTEXT("window " << window << ", ends " << ends)
  check_all_pairs(warping<Steps, any_window>{windows[window], all_ends[ends]}, firsts, seconds);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(every_pattern_window_and_end, Steps, support::shipped_patterns) {
  check_pattern<float, Steps>();
}

BOOST_AUTO_TEST_CASE(a_pattern_at_the_limits) { check_pattern<float, far_steps>(); }

BOOST_AUTO_TEST_CASE(in_double) { check_pattern<double, symmetric2>(); }

BOOST_AUTO_TEST_CASE(without_a_window_on_longer_series) {
  random_source random(2);
  const auto firsts = series_of_lengths<float>(random, {1, 7, 48, 131});
  std::vector<std::size_t> lengths(35);
  for (std::size_t& frames : lengths) frames = 40 + random.below(70);
  const auto seconds = series_of_lengths<float>(random, lengths);
  for (const relaxed_ends& ends : all_ends) check_all_pairs(warping<>{.ends = ends}, firsts, seconds);
}

BOOST_AUTO_TEST_SUITE_END()

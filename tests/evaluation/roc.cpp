#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "sayso/evaluation.hpp"
#include "support/checks.hpp"
#include "support/random_scores.hpp"

BOOST_AUTO_TEST_SUITE(roc)

using sayso::trial_scores;
constexpr double unscorable = sayso::unscorable_score;

/// Counts the errors at each distinct score, and above them all.
std::vector<sayso::operating_point> counted_points(const trial_scores& scores) {
  std::vector<double> thresholds{HUGE_VAL};
  thresholds.insert(thresholds.end(), scores.targets.begin(), scores.targets.end());
  thresholds.insert(thresholds.end(), scores.impostors.begin(), scores.impostors.end());
  std::ranges::sort(thresholds);
  std::vector<sayso::operating_point> points;
  for (const double threshold : thresholds) {
    const auto accepted = [threshold](const sayso::sorted_scores& side) {
      return static_cast<double>(
                 std::ranges::count_if(side, [&](double score) { return score >= threshold; })) /
             static_cast<double>(side.size());
    };
    points.push_back({{accepted(scores.impostors), 1 - accepted(scores.targets)}, threshold});
  }
  return points;
}

BOOST_AUTO_TEST_CASE(equal_error_rates_worked_by_hand) {
  struct example {
    trial_scores scores;
    double interpolated, hull;
  };
  for (const auto& [scores, interpolated, hull] :
       {example{{{1, 1}, {1, 1, 1}}, 0.5, 0.5}, example{{{2, 3}, {0, 1}}, 0, 0},
        example{{{0, 1}, {2, 3}}, 1, 0.5}, example{{{1, 3}, {0, 2}}, 0.5, 0.25},
        example{{{1, 2, 2, 3}, {0, 0, 2, 2}}, 0.375, 0.3},
        example{{{unscorable, 2, 3, 4}, {0, 1}}, 0.25, 0.2}, example{{{-0.0}, {0.0}}, 0.5, 0.5}}) {
    BOOST_CHECK_SMALL(sayso::equal_error_rate(scores) - interpolated, 1e-12);
    BOOST_CHECK_SMALL(sayso::convex_hull_equal_error_rate(scores) - hull, 1e-12);
  }
}

BOOST_AUTO_TEST_CASE(figures_equal_brute_force) {
  sayso::random_source random(1);
  const sayso::cost_model model{.target_prior = 0.3, .false_reject_cost = 2};
  for (int round = 0; round < 300; ++round) {
    const double grain = round % 2 == 0 ? 0.5 : 0;
    const trial_scores scores{support::random_scores(random, 1 + random.below(12), 1, grain),
                              support::random_scores(random, 1 + random.below(12), 0, grain)};
    const auto points = counted_points(scores);
    double interpolated = -1;
    double hull = 1;
    double cost = HUGE_VAL;
    for (std::size_t i = 0; i < points.size(); ++i) {
      cost = std::min(cost, (0.6 * points[i].false_reject + 0.7 * points[i].false_accept) / 0.6);
      BOOST_CHECK_SMALL(
          sayso::error_rates_at(scores, points[i].threshold).false_reject - points[i].false_reject, 1e-12);
      BOOST_CHECK_SMALL(
          sayso::error_rates_at(scores, points[i].threshold).false_accept - points[i].false_accept, 1e-12);
      for (std::size_t j = i + 1; j < points.size(); ++j) {
        const double above = points[i].false_accept - points[i].false_reject;
        const double below = points[j].false_reject - points[j].false_accept;
        if (above <= 0 || below < 0) continue;
        const double mixed =
            (below * points[i].false_accept + above * points[j].false_accept) / (above + below);
        hull = std::min(hull, mixed);
        if (j == i + 1) interpolated = mixed;
      }
    }
    BOOST_CHECK_SMALL(sayso::equal_error_rate(scores) - interpolated, 1e-12);
    BOOST_CHECK_SMALL(sayso::convex_hull_equal_error_rate(scores) - hull, 1e-12);
    BOOST_CHECK_SMALL(sayso::minimum_detection_cost(scores, model) - cost, 1e-12);
  }
}

BOOST_AUTO_TEST_CASE(long_lists_are_sorted) {
  sayso::random_source random(2);
  auto scores = support::random_scores(random, 5000, 0);
  scores.insert(scores.end(), {unscorable, 0.0, -0.0, 1e300, -1e-310, scores[0]});
  const sayso::sorted_scores sorted(scores);
  std::ranges::sort(scores);
  BOOST_TEST(std::ranges::equal(sorted, scores));
}

BOOST_AUTO_TEST_CASE(no_threshold_accepts_an_unscorable_trial) {
  const trial_scores scores{{unscorable, 1}, {unscorable, 2, 3, 4}};
  BOOST_TEST(sayso::error_rates_at(scores, unscorable).false_accept == 0.75);
  BOOST_TEST(sayso::error_rates_at(scores, unscorable).false_reject == 0.5);
  // (0.9 * 0.5 + 0.1 * 0.75) / 0.1, although accepting everything would cost 1.
  BOOST_CHECK_CLOSE(sayso::minimum_detection_cost(scores, {.target_prior = 0.9}), 5.25, 1e-9);
}

BOOST_AUTO_TEST_CASE(actual_cost_is_at_the_given_threshold) {
  BOOST_CHECK_CLOSE(sayso::actual_detection_cost({{1, 3}, {0, 0, 0, 2}}, 2), 0.5 + 99 * 0.25, 1e-9);
}

BOOST_AUTO_TEST_CASE(cllr_worked_by_hand) {
  BOOST_CHECK_CLOSE(sayso::cllr({{0}, {0, 0}}), 1, 1e-9);
  BOOST_CHECK_CLOSE(sayso::cllr({{std::log(3)}, {std::log(7)}}), (std::log2(4.0 / 3) + 3) / 2, 1e-9);
  BOOST_CHECK_CLOSE(sayso::cllr({{-1000}, {unscorable}}), 500 / std::log(2), 1e-9);
  BOOST_TEST(sayso::minimum_cllr({{2, 3}, {0, 1}}) == 0);
  BOOST_CHECK_CLOSE(sayso::minimum_cllr({{0, 1}, {2, 3}}), 1, 1e-9);
  BOOST_CHECK_CLOSE(sayso::minimum_cllr({{1, 3}, {0, 2}}), 0.5, 1e-9);  // 1 and 2 are pooled at a ratio of 1
}

BOOST_AUTO_TEST_CASE(calibrated_scores_are_near_the_minimum_cllr) {
  sayso::random_source random(3);  // with means of +-1/2 and unit variance, a score is its own log ratio
  const trial_scores scores{support::random_scores(random, 20000, 0.5),
                            support::random_scores(random, 20000, -0.5)};
  BOOST_TEST(sayso::minimum_cllr(scores) < sayso::cllr(scores));
  BOOST_TEST(sayso::minimum_cllr(scores) > sayso::cllr(scores) - 0.005);
}

BOOST_AUTO_TEST_CASE(probit_agrees_with_tables) {
  BOOST_CHECK_SMALL(sayso::probit(0.5), 1e-14);
  BOOST_CHECK_CLOSE(sayso::probit(0.975), 1.959963984540054, 1e-10);
  BOOST_CHECK_CLOSE(sayso::probit(1e-9), -5.997807015007687, 1e-10);
  BOOST_TEST(sayso::probit(1) == HUGE_VAL);
}

BOOST_AUTO_TEST_CASE(thinned_det_points_stay_near_the_curve) {
  sayso::random_source random(4);
  const trial_scores scores{support::random_scores(random, 20000, 1),
                            support::random_scores(random, 20000, 0)};
  const auto all = sayso::det_points(scores, 0);
  const auto thinned = sayso::det_points(scores, 0.05);
  BOOST_TEST(thinned.size() * 10 < all.size());
  BOOST_TEST(thinned.back().false_reject == 1);
  BOOST_TEST(std::ranges::all_of(all, [&](const sayso::operating_point& corner) {
    const auto& kept =
        *(std::ranges::upper_bound(thinned, corner.threshold, {}, &sayso::operating_point::threshold) - 1);
    return corner.false_reject <= 1.0501 * kept.false_reject &&
           corner.false_accept >= 0.9499 * kept.false_accept;
  }));
}

BOOST_AUTO_TEST_CASE(misuse_is_named) {
  using std::invalid_argument, support::mentions;
  BOOST_CHECK_EXCEPTION(sayso::equal_error_rate({{1}, {}}), invalid_argument, mentions("impostor"));
  BOOST_CHECK_EXCEPTION(sayso::sorted_scores({1, std::nan("")}), invalid_argument, mentions("nan"));
  BOOST_CHECK_EXCEPTION(sayso::sorted_scores({1, HUGE_VAL}), invalid_argument, mentions("not inf"));
  BOOST_CHECK_EXCEPTION(sayso::detection_cost({}, {.target_prior = 1}), invalid_argument, mentions("prior"));
}

BOOST_AUTO_TEST_SUITE_END()

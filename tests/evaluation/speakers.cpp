#include <boost/test/unit_test.hpp>
#include <cmath>
#include <span>
#include <stdexcept>
#include <vector>

#include "sayso/evaluation.hpp"
#include "support/checks.hpp"
#include "support/random_scores.hpp"

BOOST_AUTO_TEST_SUITE(over_speakers)

using sayso::trial_scores;

std::vector<trial_scores> random_speakers(std::uint64_t seed, double advantage, double grain) {
  sayso::random_source random(seed);
  std::vector<trial_scores> speakers;
  for (std::size_t speaker = 0; speaker < 12; ++speaker)
    speakers.push_back({support::random_scores(random, 4 * (speaker % 4), advantage + random.normal(), grain),
                        support::random_scores(random, 20, 0, grain)});
  return speakers;
}

BOOST_AUTO_TEST_CASE(mean_and_median_skip_speakers_with_one_kind_of_trial) {
  const std::vector<trial_scores> speakers{
      {{2, 3}, {0, 1}}, {{1, 3}, {0, 2}}, {{}, {5}}, {{0}, {1}}, {{1, 2, 2, 3}, {0, 0, 2, 2}}};
  const auto summary = sayso::per_speaker_equal_error_rate(speakers);
  BOOST_TEST(summary.speakers == 4U);
  BOOST_TEST(summary.mean == (0 + 0.5 + 1 + 0.375) / 4);
  BOOST_TEST(summary.median == (0.375 + 0.5) / 2);
}

BOOST_AUTO_TEST_CASE(the_interval_equals_that_of_copying_the_drawn_speakers) {
  for (const double grain : {0.0, 1.0}) {
    const auto speakers = random_speakers(1, 1, grain);
    const auto by_copying = [&](std::span<const std::size_t> draws) {
      std::vector<trial_scores> drawn;
      for (std::size_t speaker = 0; speaker < draws.size(); ++speaker)
        drawn.insert(drawn.end(), draws[speaker], speakers[speaker]);
      return sayso::equal_error_rate(sayso::pooled(drawn));
    };
    for (const double confidence : {0.3, 0.95}) {
      const sayso::bootstrap_options options{.replicates = 200, .confidence = confidence};
      const auto expected = sayso::bootstrap(speakers.size(), by_copying, options);
      const auto interval = sayso::equal_error_rate_interval(speakers, options);
      BOOST_CHECK_CLOSE(interval.estimate, expected.estimate, 1e-9);
      BOOST_CHECK_CLOSE(interval.low, expected.low, 1e-9);
      BOOST_CHECK_CLOSE(interval.high, expected.high, 1e-9);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_interval_of_a_mean_has_the_textbook_width) {
  const auto share_of_odd = [](std::span<const std::size_t> draws) {
    double odd = 0;
    for (std::size_t speaker = 1; speaker < draws.size(); speaker += 2)
      odd += static_cast<double>(draws[speaker]);
    return odd / 400;
  };
  const auto interval = sayso::bootstrap(400, share_of_odd);
  BOOST_CHECK_CLOSE(interval.high - interval.low, 2 * 1.96 * std::sqrt(0.25 / 400), 10);
}

BOOST_AUTO_TEST_CASE(pairing_sees_a_gain_that_separate_intervals_hide) {
  const auto worse = random_speakers(2, 1, 0);
  const auto better = random_speakers(2, 1.4, 0);
  BOOST_TEST(sayso::equal_error_rate_interval(better).high > sayso::equal_error_rate_interval(worse).low);
  BOOST_TEST(sayso::equal_error_rate_difference(better, worse).high < 0);
  BOOST_TEST(sayso::equal_error_rate_difference(worse, worse).low == 0);
  BOOST_CHECK_EXCEPTION(sayso::equal_error_rate_difference(worse, std::span(better).first(3)),
                        std::invalid_argument, support::mentions("same trials"));
}

BOOST_AUTO_TEST_SUITE_END()

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <vector>

#include "sayso/core/fingerprint.hpp"
#include "sayso/gmm.hpp"
#include "support/checks.hpp"
#include "support/plain_gaussians.hpp"

BOOST_AUTO_TEST_SUITE(mixture_training)
using namespace sayso;

BOOST_AUTO_TEST_CASE(recovers_two_clusters_far_from_the_origin) {
  random_source random(1);
  auto frames = support::random_series(random, 8000, 2);
  for (std::size_t t = 0; t < 8000; ++t) frames(t, 0) += t < 2000 ? 10'000.0F : 10'008.0F;
  for (const auto start : {mixture_start::splitting, mixture_start::random_frames}) {
    const auto mixture = train_mixture(frames, {.components = 2, .iterations = 60, .start = start});
    const std::size_t light = mixture.weights()[0] < mixture.weights()[1] ? 0 : 1;
    BOOST_TEST(std::abs(mixture.weights()[light] - 0.25) < 0.01);
    BOOST_TEST(std::abs(mixture.means()(light, 0) - 10'000) < 0.1);
    BOOST_TEST(std::abs(mixture.means()(1 - light, 0) - 10'008) < 0.1);
    for (const float variance : mixture.variances().storage()) BOOST_TEST(std::abs(variance - 1) < 0.1);
  }
}

BOOST_AUTO_TEST_CASE(likelihood_never_falls) {
  random_source random(2);
  const std::vector series{support::random_series<double>(random, 50, 3),
                           support::random_series<double>(random, 211, 3)};
  const training_frames<double> data(series);
  auto mixture = support::random_mixture<double>(random, 7, 3);
  double before = -1e300;
  for (int iteration = 0; iteration < 30; ++iteration) {
    const auto statistics = data.statistics(mixture);
    BOOST_TEST(statistics.log_likelihood > before);
    BOOST_TEST(std::abs(statistics.frames() - 261) < 1e-9);
    before = statistics.log_likelihood;
    mixture = maximise(mixture, statistics, std::vector(3, 0.1));
  }
}

BOOST_AUTO_TEST_CASE(floors_hold_and_an_empty_component_keeps_its_gaussian) {
  const gaussian_mixture<> mixture({{0.5, 0.5}, {{0, 0}, {500, 500}}, {{1, 1}, {2, 3}}});
  const auto next =
      maximise(mixture, statistics_of(mixture, matrix<>({10, 2}, 1.0F)), std::vector{0.25, 0.5});
  BOOST_TEST((next.means() == matrix<>{{1, 1}, {500, 500}}));
  BOOST_TEST((next.variances() == matrix<>{{0.25, 0.5}, {2, 3}}));
  BOOST_TEST(next.weights()[1] < 1e-6);
}

BOOST_AUTO_TEST_CASE(identical_frames_give_a_finite_mixture) {
  const matrix<> frames({20, 3}, 0.1F);
  BOOST_TEST(std::isfinite(train_mixture(frames, {.components = 5}).log_likelihoods(frames)[0]));
  BOOST_CHECK_EXCEPTION(train_mixture(frames, {.components = 21}), std::invalid_argument,
                        support::mentions("20 frames"));
}

// By hand, for the frames 2 and 6 and a prior N(1, 1) that counts as 2 frames: the mean is (8 + 2) / 4, and
// the second moment (40 + 2 * 2) / 4.
BOOST_AUTO_TEST_CASE(map_adaptation_by_hand, *boost::unit_test::tolerance(1e-12)) {
  const matrix<double> one({1, 1}, 1.0);
  const gaussian_mixture<double> prior({{1}, one, one});
  const auto statistics = statistics_of(prior, to_matrix<double>(vector<double>{2, 6}));
  const auto means_only = map_adapt(prior, statistics, {.relevance = 2});
  BOOST_TEST(means_only.means()(0, 0) == 2.5);
  BOOST_TEST(means_only.variances()(0, 0) == 1);
  BOOST_TEST(map_adapt(prior, statistics, {.relevance = 2, .adapt_variances = true}).variances()(0, 0) ==
             11 - 2.5 * 2.5);

  const gaussian_mixture<double> pair({{0.5, 0.5}, {{0, 0}, {50, 50}}, {{1, 1}, {1, 1}}});
  const auto near_first = statistics_of(pair, zero_matrix<double>(4, 2));
  BOOST_TEST(map_adapt(pair, near_first, {.relevance = 2, .adapt_weights = true}).weights()[0] == 6.0 / 8);
}

BOOST_AUTO_TEST_CASE(only_the_seed_changes_the_result) {
  random_source random(3);
  const auto frames = support::random_series(random, 9000, 2);
  const execution backwards{.run = [](std::size_t count, const auto& task) {
    while (count > 0) task(--count);
  }};
  const auto first = fingerprint_of(train_mixture(frames, {.components = 6}));
  BOOST_TEST(first == fingerprint_of(train_mixture(frames, {.components = 6}, backwards)));
  BOOST_TEST(first != fingerprint_of(train_mixture(frames, {.components = 6, .seed = 1})));
}

BOOST_AUTO_TEST_SUITE_END()

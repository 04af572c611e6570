#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstddef>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "sayso/gmm.hpp"
#include "support/checks.hpp"
#include "support/plain_gaussians.hpp"

BOOST_AUTO_TEST_SUITE(mixtures)
using namespace sayso;
using precisions = std::tuple<float, double>;

template <class T>
bool near(double actual, double expected) {
  return std::abs(actual - expected) <= 2000 * std::numeric_limits<T>::epsilon() * (1 + std::abs(expected));
}

template <class T>
void check_against_definition(const gaussian_mixture<T>& mixture, frames_view<T> frames,
                              const std::vector<T>& weights, mixture_workspace<T>& scratch) {
  std::vector<T> log_likelihoods(frames.frames());
  mixture.log_likelihoods(frames, log_likelihoods, scratch);
  const auto posteriors = mixture.posteriors(frames);
  mixture_statistics expected(mixture);
  bool agree = true;
  for (std::size_t t = 0; t < frames.frames(); ++t) {
    const double total = support::likelihood(mixture, frames[t]);
    agree = agree && near<T>(log_likelihoods[t], std::log(total));
    expected.log_likelihood += weights[t] * std::log(total);
    for (std::size_t k = 0; k < mixture.components(); ++k) {
      const double posterior =
          mixture.weights()[k] * std::exp(support::log_density(mixture, k, frames[t])) / total;
      agree = agree && near<T>(posteriors(t, k), posterior);
      expected.counts[k] += weights[t] * posterior;
      for (std::size_t i = 0; i < frames.features(); ++i) {
        expected.sums(k, i) += weights[t] * posterior * frames[t][i];
        expected.squares(k, i) += weights[t] * posterior * frames[t][i] * frames[t][i];
      }
    }
  }
  BOOST_TEST(agree);
  for (const auto order : {statistics_order::first, statistics_order::second}) {
    mixture_statistics actual(mixture, order);
    actual.add(mixture, frames, scratch, weights);
    BOOST_TEST(near<T>(actual.log_likelihood, expected.log_likelihood));
    BOOST_TEST(std::ranges::equal(actual.counts, expected.counts, near<T>));
    const auto near_as_means = [&](double a, double b) {
      return near<T>(a / expected.frames(), b / expected.frames());
    };
    BOOST_TEST(std::ranges::equal(actual.sums.storage(), expected.sums.storage(), near_as_means));
    BOOST_TEST(std::ranges::equal(actual.squares.storage(), expected.squares.storage(), near<T>) ==
               (order == statistics_order::second));
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(kernels_equal_the_definition_at_every_remainder, T, precisions) {
  random_source random(1);
  mixture_workspace<T> scratch;
  for (const std::size_t components : {1U, 3U, 4U, 9U}) {
    for (const std::size_t features : {1U, 3U, 13U, 24U, 39U}) {
      for (const std::size_t frames : {1U, 31U, 32U, 33U, 1030U}) {
        BOOST_TEST_INFO_SCOPE(components << " components, " << features << " features, " << frames
                                         << " frames");
        std::vector<T> weights(frames);
        for (T& weight : weights) weight = static_cast<T>(random.uniform());
        check_against_definition<T>(support::random_mixture<T>(random, components, features),
                                    support::random_series<T>(random, frames, features), weights, scratch);
      }
    }
  }
}

gaussian_mixture<> unit_gaussian() {
  return gaussian_mixture<>({{1}, zero_matrix(1, 1), matrix<>({1, 1}, 1.0F)});
}

BOOST_AUTO_TEST_CASE(a_far_frame_does_not_underflow) {
  mixture_workspace<> scratch;
  const double expected = -5e5 - std::log(2 * std::numbers::pi) / 2;
  BOOST_TEST(near<float>(unit_gaussian().mean_log_likelihood(matrix<>({3, 1}, 1000.0F), scratch), expected));
  BOOST_TEST(near<float>(unit_gaussian().log_likelihoods(vector<double>{0, 1000})[1], expected));
}

BOOST_AUTO_TEST_CASE(bad_frames_never_get_a_likelihood) {
  for (const float bad :
       {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), 1e30F}) {
    const matrix<> frames({2, 1}, bad);
    BOOST_TEST(!std::isfinite(unit_gaussian().log_likelihoods(frames)[0]));
    BOOST_CHECK_EXCEPTION(statistics_of(unit_gaussian(), frames), unusable_input,
                          support::because(reason::not_finite));
  }
  BOOST_CHECK_EXCEPTION(std::ignore = unit_gaussian().log_likelihoods(zero_matrix(2, 2)), unusable_input,
                        support::because(reason::wrong_dimension));
}

BOOST_AUTO_TEST_CASE(parameters_are_checked) {
  using support::mentions;
  const auto zeros = zero_matrix(1, 1);
  BOOST_CHECK_EXCEPTION(gaussian_mixture<>({{1}, zeros, zeros}), std::invalid_argument,
                        mentions("positive variances"));
  BOOST_CHECK_EXCEPTION(gaussian_mixture<>({{2}, zeros, zeros}), std::invalid_argument, mentions("sum to 1"));
  BOOST_CHECK_EXCEPTION(gaussian_mixture<>({{1}, zeros, zero_matrix(2, 1)}), std::invalid_argument,
                        mentions("2 by 1"));
}

BOOST_AUTO_TEST_SUITE_END()

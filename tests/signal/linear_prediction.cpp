#include "sayso/signal/linear_prediction.hpp"

#include <boost/test/unit_test.hpp>

#include "support/frame_lanes.hpp"

BOOST_AUTO_TEST_SUITE(linear_prediction_tests)
using namespace sayso;
using support::in_lane;

BOOST_AUTO_TEST_CASE(autocorrelation_equals_the_plain_sum_and_the_predictor_solves_the_normal_equations) {
  random_source random(1);
  for (std::size_t length = 16; length < 24; ++length)
    for (std::size_t order = 1; order < 16; ++order) {
      const auto x = support::random_lanes(random, length, length + autocorrelation_padding);
      support::lane_values r(order + 1);
      support::lane_values a(order);
      autocorrelate(x, length, r);
      solve_predictor(r, a);
      const std::size_t lane = random.below(frame_lanes::size);
      for (std::size_t lag = 0; lag <= order; ++lag) {
        double sum = 0;
        for (std::size_t n = 0; n + lag < length; ++n) sum += in_lane(x[n], lane) * in_lane(x[n + lag], lane);
        BOOST_CHECK_SMALL(in_lane(r[lag], lane) - sum, 1e-4);
        if (lag == 0) continue;
        for (std::size_t k = 1; k <= order; ++k)
          sum -= in_lane(a[k - 1], lane) * in_lane(r[k > lag ? k - lag : lag - k], lane);
        BOOST_CHECK_SMALL(sum, 1e-3);
      }
    }
}

BOOST_AUTO_TEST_CASE(the_cepstrum_of_two_poles_is_their_powers_over_n) {
  // (1 - 0.8 / z) (1 + 0.5 / z) = 1 - 0.3 / z - 0.4 / z^2
  const support::lane_values a{frame_lanes(0.3F), frame_lanes(0.4F)};
  support::lane_values c(7);
  predictor_to_cepstra(a, c);
  for (int n = 1; const auto& each : c) {
    BOOST_CHECK_SMALL(in_lane(each, 0) - (std::pow(0.8, n) + std::pow(-0.5, n)) / n, 1e-6);
    ++n;
  }
}

BOOST_AUTO_TEST_SUITE_END()

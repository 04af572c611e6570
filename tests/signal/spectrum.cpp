#include "sayso/signal/spectrum.hpp"

#include <boost/test/unit_test.hpp>
#include <complex>

#include "support/frame_lanes.hpp"

BOOST_AUTO_TEST_SUITE(spectrum_tests)
using namespace sayso;

BOOST_AUTO_TEST_CASE(equals_the_plain_fourier_sum_at_every_size) {
  random_source random(1);
  for (std::size_t size = 8; size <= 1024; size *= 2) {
    const power_spectrum spectrum(size - 1);
    BOOST_REQUIRE(spectrum.size() == size);
    const auto original = support::random_lanes(random, size, size);
    auto frames = original;
    support::lane_values power(spectrum.bins());
    spectrum(frames, power);
    double worst = 0;
    for (std::size_t k = 0; k < power.size(); ++k) {
      const std::size_t lane = k % frame_lanes::size;
      std::complex<double> sum;
      for (std::size_t n = 0; n < size; ++n)
        sum +=
            support::in_lane(original[n], lane) *
            std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k * n) / static_cast<double>(size));
      worst = std::max(worst, std::abs(support::in_lane(power[k], lane) - std::norm(sum)));
    }
    BOOST_TEST(worst < 1e-5 * static_cast<double>(size));
  }
}

BOOST_AUTO_TEST_SUITE_END()

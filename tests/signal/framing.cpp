#include "sayso/signal/framing.hpp"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "support/checks.hpp"
#include "support/frame_lanes.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(framing_tests)
using namespace sayso;

BOOST_AUTO_TEST_CASE(windows_have_their_textbook_values) {
  const std::vector<std::pair<window_shape, std::vector<float>>> expected{
      {window_shape::hamming, {0.08F, 0.54F, 1, 0.54F, 0.08F}},
      {window_shape::hann, {0, 0.5F, 1, 0.5F, 0}},
      {window_shape::blackman, {0, 0.34F, 1, 0.34F, 0}},
      {window_shape::rectangular, {1, 1, 1, 1, 1}}};
  for (const auto& [shape, values] : expected)
    for (std::size_t n = 0; n < 5; ++n) BOOST_CHECK_SMALL(make_window(shape, 5)[n] - values[n], 1e-6F);
}

BOOST_AUTO_TEST_CASE(each_lane_holds_its_own_frame_centred_emphasised_and_windowed) {
  const auto sound = support::with_hiss(support::constant(0.1, 0.3), 0.2);
  for (const double frame_ms : {4.0, 4.125, 10.875, 25.0}) {
    const framer frames({.frame_ms = frame_ms, .pre_emphasis = 0.9}, 8000);
    const std::size_t length = frames.length();
    const auto window = make_window(window_shape::hamming, length);
    std::vector<std::size_t> starts{sound.samples.size() - length};
    while (starts.size() + 1 < frame_lanes::size) starts.push_back(31 * (starts.size() - 1));
    support::lane_values lanes(length + 3, frame_lanes(9));
    frames(sound.samples, starts, lanes);
    double worst = 0;
    for (std::size_t lane = 0; lane < starts.size(); ++lane) {
      const float* x = &sound.samples[starts[lane]];
      const double mean = std::accumulate(x, x + length, 0.0) / static_cast<double>(length);
      for (std::size_t n = 0; n < lanes.size(); ++n) {
        const double expected =
            n < length ? window[n] * (x[n] - mean - 0.9 * (x[n == 0 ? 0 : n - 1] - mean)) : 0;
        worst = std::max(worst, std::abs(support::in_lane(lanes[n], lane) - expected));
      }
    }
    BOOST_TEST(worst < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(only_whole_frames_count) {
  const framer frames({}, 8000);
  BOOST_TEST(frames.frames_in(199) == 0U);
  BOOST_TEST(frames.frames_in(279) == 1U);
  BOOST_TEST(frames.frames_in(280) == 2U);
}

BOOST_AUTO_TEST_CASE(bad_settings_are_named) {
  using support::mentions;
  BOOST_CHECK_EXCEPTION(framer({.frame_ms = 1e9}, 8000), std::invalid_argument, mentions("frame_ms"));
  BOOST_CHECK_EXCEPTION(framer({.hop_ms = 0}, 8000), std::invalid_argument, mentions("hop_ms"));
  BOOST_CHECK_EXCEPTION(framer({.pre_emphasis = NAN}, 8000), std::invalid_argument, mentions("pre_emphasis"));
  BOOST_CHECK_EXCEPTION(framer({.window = window_shape{9}}, 8000), std::invalid_argument, mentions("window"));
  BOOST_CHECK_EXCEPTION(framer({}, -8000), std::invalid_argument, mentions("-8000 Hz"));
}

BOOST_AUTO_TEST_SUITE_END()

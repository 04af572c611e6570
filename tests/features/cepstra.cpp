#include <boost/test/unit_test.hpp>

#include "sayso/features.hpp"
#include "support/checks.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(cepstra_tests)
using namespace sayso;
using namespace support;

/// 45 ms of resonant noise in integer arithmetic, so that other tools can be given the same samples.
audio reference_sound() {
  std::vector<std::int16_t> samples;
  for (int state = 1, last = 0, before = 0; samples.size() < 360;) {
    state = (state * 75 + 74) % 65'537;
    before = std::exchange(last, state % 2001 - 1000 + (13 * last - 8 * before) / 10);
    samples.push_back(static_cast<std::int16_t>(last));
  }
  return make_audio(samples, 8000);
}

void check_row(const matrix<float>& features, std::size_t row, const std::vector<double>& expected,
               double slack) {
  BOOST_REQUIRE(features.shape(1) == expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    BOOST_CHECK_SMALL(row_of(features, row)[i] - expected[i], slack);
}

// compute-mfcc-feats --sample-frequency=8000 --dither=0 --window-type=hamming --use-energy=false
//   --cepstral-lifter=0 --num-ceps=9 --num-mel-bins=23 --low-freq=60 --high-freq=3800, without c0
BOOST_AUTO_TEST_CASE(mel_cepstra_agree_with_kaldi) {
  const auto features = front_end<mel_cepstra>(
      {.endpointing = {.enabled = false}, .cepstra = {.count = 8, .filters = 23}})(reference_sound());
  BOOST_REQUIRE(features.shape(0) == 3U);
  check_row(features, 0,
            {-4.421471, -7.524909, -2.379389, 1.653854, 0.010135, -0.755241, -0.333393, -0.145604}, 1e-4);
  check_row(features, 2,
            {-3.131997, -6.262959, -2.845004, 1.302347, 0.823896, -0.601778, -1.531748, -0.149338}, 1e-4);
}

// The first 200 samples less their mean | window -l 200 -w 1 -n 0 | lpc -l 200 -m 10 | lpc2c -m 10 -M 12
BOOST_AUTO_TEST_CASE(lpc_cepstra_agree_with_sptk) {
  const front_end<lpc_cepstra> front({.framing = {.pre_emphasis = 0},
                                      .endpointing = {.enabled = false},
                                      .cepstra = {.count = 12, .order = 10}});
  check_row(front(reference_sound()), 0,
            {1.263298, -0.062630, -0.354170, -0.470240, -0.058445, 0.049928, 0.132419, 0.027691, 0.030588,
             -0.009353, -0.044787, -0.026874},
            1e-4);
}

BOOST_AUTO_TEST_CASE(linear_cepstra_of_one_echo_are_known_by_hand) {
  // Two impulses d apart have log power 2 b cos(w d) + O(b^2). Filter m lies at w = pi (m + 1) / (M + 1) of
  // the band, which at d = 1 is nearly the first cosine: c_1 is near 2 b sqrt(M / 2).
  auto sound = constant(0.2);
  sound.samples[800] = 1;
  sound.samples[801] = 0.05F;
  const front_end<linear_cepstra> front(
      {.framing = {.frame_ms = 200, .pre_emphasis = 0, .window = window_shape::rectangular},
       .endpointing = {.enabled = false},
       .cepstra = {.count = 3, .filters = 50, .low_hz = 0}});
  check_row(front(sound), 0, {0.5, 0, 0}, 0.04);
}

template <class Cepstra>
void check_degenerate_sounds(const Cepstra& cepstra) {
  const front_end<Cepstra> front({.endpointing = {.enabled = false}, .cepstra = cepstra});
  const auto square = sampled(0.1, 8000, [](double t) { return std::sin(700 * t) > 0 ? 1 : -1; });
  for (const auto& sound :
       {constant(0.1), constant(0.1, 0.7), tone(0.1, 1000), tone(0.1, 3), square, hiss(0.1, 1e-30)})
    BOOST_TEST(all_finite(frames_view<float>(front(sound)).values()));
}

BOOST_AUTO_TEST_CASE(zeros_dc_tones_and_clipping_give_finite_features) {
  check_degenerate_sounds(mel_cepstra{});
  check_degenerate_sounds(linear_cepstra{.range_db = 200});
  check_degenerate_sounds(lpc_cepstra{});
  check_degenerate_sounds(lpc_cepstra{.count = 64, .order = 64});
}

BOOST_AUTO_TEST_CASE(bad_settings_are_named) {
  using error = std::invalid_argument;
  BOOST_CHECK_EXCEPTION(mel_front_end({.cepstra = {.count = 30}}), error, mentions("30 filters"));
  BOOST_CHECK_EXCEPTION(mel_front_end({.cepstra = {.filters = 120}}), error, mentions("too many"));
  BOOST_CHECK_EXCEPTION(mel_front_end({.cepstra = {.filters = SIZE_MAX}}), error, mentions("at most"));
  BOOST_CHECK_EXCEPTION(mel_front_end({.cepstra = {.low_hz = 3900}}), error, mentions("3900"));
  BOOST_CHECK_EXCEPTION(mel_front_end({.cepstra = {.high_hz = NAN}}), error, mentions("band"));
  BOOST_CHECK_EXCEPTION(lpc_front_end({.cepstra = {.order = 0}}), error, mentions("order"));
  BOOST_CHECK_EXCEPTION(lpc_front_end({.cepstra = {.count = SIZE_MAX}}), error, mentions("count"));
  BOOST_CHECK_EXCEPTION(lpc_front_end({.endpointing = {.margin_ms = -1}}), error, mentions("margin_ms"));
  BOOST_CHECK_EXCEPTION(lpc_front_end({.stages = {mean_normalisation{}, deltas{0}}}), error,
                        mentions("reach"));
}

BOOST_AUTO_TEST_CASE(either_cepstra_are_the_chosen_ones) {
  const auto features = []<class Cepstra>(const Cepstra& cepstra) {
    return front_end<Cepstra>({.endpointing = {.enabled = false}, .cepstra = cepstra})(reference_sound());
  };
  using either = either_cepstra<lpc_cepstra, mel_cepstra>;
  BOOST_CHECK(features(either(lpc_cepstra{.count = 5})) == features(lpc_cepstra{.count = 5}));
  BOOST_CHECK(features(either(mel_cepstra{.count = 7})) == features(mel_cepstra{.count = 7}));
}

BOOST_AUTO_TEST_SUITE_END()

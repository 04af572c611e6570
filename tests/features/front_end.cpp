#include <boost/test/unit_test.hpp>

#include "sayso/features.hpp"
#include "sayso/signal/augmentation.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(front_end_tests)
using namespace sayso;
using namespace support;

float largest_difference(frames_view<float> a, frames_view<float> b) {
  BOOST_REQUIRE(a.frames() == b.frames() && a.features() == b.features());
  float largest = 0;
  for (std::size_t i = 0; i < a.values().size(); ++i)
    largest = std::max(largest, std::abs(a.data()[i] - b.data()[i]));
  return largest;
}

audio rounded_to_16_bits(const audio& sound) {
  std::vector<std::int16_t> integers;
  integers.reserve(sound.samples.size());
  for (const float x : sound.samples) integers.push_back(static_cast<std::int16_t>(std::lround(x * 32768)));
  return make_audio(integers, sound.sample_rate_hz);
}

template <feature_extractor FrontEnd>
void check_contract(const FrontEnd& front) {
  const int rate = front.sample_rate_hz();
  const auto speech = joined({hiss(0.3, 1e-3, rate), syllables(0.5, rate), hiss(0.3, 1e-3, rate)});
  const auto features = front(speech);
  BOOST_TEST(features.shape(1) == front.dimension());
  for (const float gain : {1e-8F, 0.37F, -1.0F, 2e9F})
    BOOST_TEST(largest_difference(front(scaled(speech, gain)), features) < 2e-3F);
  BOOST_TEST(largest_difference(front(rounded_to_16_bits(speech)), features) < 0.1F);
  const auto padded = joined({constant(10, 0, rate), speech, constant(10, 0, rate)});
  BOOST_TEST(largest_difference(front(padded), features) < 1e-4F);
  workspace scratch;
  front(padded, scratch);
  BOOST_TEST(largest_difference(front(speech, scratch), features) == 0);
  BOOST_TEST(largest_difference(FrontEnd(front.parameters())(speech), features) == 0);

  auto broken = speech;
  broken.samples.back() = NAN;
  BOOST_CHECK_EXCEPTION(front(broken), unusable_input, because(reason::not_finite));
  BOOST_CHECK_EXCEPTION(front(scaled(speech, 1e30F)), unusable_input, because(reason::not_finite));
  BOOST_CHECK_EXCEPTION(front(syllables(1, 12'000)), unusable_input, because(reason::wrong_sample_rate));
  BOOST_CHECK_EXCEPTION(front(syllables(0.02, rate)), unusable_input, because(reason::too_short));
  BOOST_CHECK_EXCEPTION(front(constant(0, 0, rate)), unusable_input, because(reason::too_short));
  BOOST_CHECK_EXCEPTION(front(tone(1, 440, rate)), unusable_input, because(reason::no_speech));
}

BOOST_AUTO_TEST_CASE(every_front_end_ignores_gain_and_silence_and_names_bad_input) {
  for (const int rate : {8000, 44'100}) {
    check_contract(mel_front_end{}.at_rate(rate));
    check_contract(linear_front_end{}.at_rate(rate));
    check_contract(lpc_front_end{}.at_rate(rate));
  }
  check_contract(li_front_end());
  BOOST_CHECK_EXCEPTION(mel_front_end{}(constant(301)), unusable_input, because(reason::too_long));
}

BOOST_AUTO_TEST_CASE(presets_have_the_papers_shapes) {
  BOOST_TEST(pandit_front_end().dimension() == 20U);
  BOOST_TEST(li_front_end().dimension() == 24U);
  const auto centres = li_front_end().locate(syllables(1)).centres;
  BOOST_TEST(centres[1] - centres[0] == 120U);
  BOOST_TEST(li_front_end().at_rate(16'000).parameters().framing.frame_ms == 45);
}

BOOST_AUTO_TEST_CASE(each_frame_is_that_of_the_samples_around_its_centre) {
  const auto sound = joined({constant(1), syllables(0.5), constant(1), syllables(0.5), constant(1)});
  const front_end<mel_cepstra> one_frame({.endpointing = {.enabled = false}});
  for (const bool keep_pauses : {true, false}) {
    const auto [features, centres] =
        front_end<mel_cepstra>({.endpointing = {.keep_pauses = keep_pauses}}).locate(sound);
    BOOST_REQUIRE(centres.size() == features.shape(0));
    const auto frames_within = [&found = centres](std::size_t begin, std::size_t end) {
      return std::ranges::count_if(found,
                                   [&](std::size_t centre) { return centre >= begin && centre < end; });
    };
    BOOST_TEST(frames_within(7700, 24'300) == std::ssize(centres));
    BOOST_TEST(frames_within(8400, 11'600) >= 36);
    BOOST_TEST(frames_within(12'400, 19'600) == (keep_pauses ? 90 : 0));
    for (std::size_t t = 0; t < centres.size(); ++t) {
      const float* centre = &sound.samples[centres[t]];
      BOOST_TEST(largest_difference(one_frame({{centre - 100, centre + 100}, 8000}),
                                    frames_view<float>(features).slice(t, t + 1)) == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(upsampled_speech_is_refused_only_by_a_front_end_that_listens_above_it) {
  const auto wide = syllables(1, 16'000);
  audio upsampled = at_speed(filter_chain(8000).low_pass(3400)(syllables(1)), 0.5);
  upsampled.sample_rate_hz = 16'000;
  BOOST_TEST(!is_narrow_band(wide));
  BOOST_TEST(is_narrow_band(syllables(1)));
  for (const auto& narrow : {upsampled, rounded_to_16_bits(scaled(upsampled, 0.01F))}) {
    BOOST_TEST(is_narrow_band(narrow));
    BOOST_CHECK_EXCEPTION(mel_front_end{}.at_rate(16'000)(narrow), unusable_input,
                          because(reason::narrow_band));
    BOOST_CHECK_EXCEPTION(lpc_front_end{}.at_rate(16'000)(narrow), unusable_input,
                          because(reason::narrow_band));
    BOOST_CHECK_NO_THROW(mel_front_end({.sample_rate_hz = 16'000, .cepstra = {.high_hz = 3800}})(narrow));
  }
}

BOOST_AUTO_TEST_CASE(features_from_elsewhere_pass_through_once_checked) {
  random_source random(1);
  const mel_front_end front;
  auto own = random_series(random, 5, 3);
  BOOST_TEST(largest_difference(features_of(front, own), own) == 0);
  BOOST_TEST(largest_difference(features_of(front, syllables(1)), front(syllables(1))) == 0);
  row_of(own, 4)[2] = INFINITY;
  BOOST_CHECK_EXCEPTION(features_of(front, own), unusable_input, because(reason::not_finite));
  BOOST_CHECK_EXCEPTION(features_of(front, zero_matrix(0, 3)), unusable_input, because(reason::too_short));
  BOOST_CHECK_EXCEPTION(features_of(front, zero_matrix(3, 0)), unusable_input,
                        because(reason::wrong_dimension));
  BOOST_CHECK_EXCEPTION(features_of(front, zero_matrix(max_frames + 1, 1)), unusable_input,
                        because(reason::too_long));
}

BOOST_AUTO_TEST_SUITE_END()

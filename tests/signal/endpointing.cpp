#include "sayso/signal/endpointing.hpp"

#include <boost/test/unit_test.hpp>

#include "sayso/signal/take_quality.hpp"
#include "support/checks.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(endpointing_tests)
using namespace sayso;
using namespace support;

void check_speech_lies(const audio& sound, int begin, int end, int slack) {
  const auto speech = require_speech(levels_of(sound));
  BOOST_TEST(std::abs(static_cast<int>(speech.begin) - begin) <= slack);
  BOOST_TEST(std::abs(static_cast<int>(speech.end) - end) <= slack);
}

BOOST_AUTO_TEST_CASE(smoothing_is_a_running_median_of_five) {
  random_source random(1);
  std::vector<float> raw(104);
  std::vector<float> smooth;
  const auto keep = [&](float level) { smooth.push_back(level); };
  level_smoother smoother;
  for (std::size_t i = 2; i < 102; ++i) smoother.push(raw[i] = static_cast<float>(random.below(9)), keep);
  smoother.finish(keep);
  BOOST_REQUIRE(smooth.size() == 100U);
  for (std::size_t i = 0; i < 100; ++i) {
    std::array five{raw[i], raw[i + 1], raw[i + 2], raw[i + 3], raw[i + 4]};
    std::ranges::sort(five);
    BOOST_TEST(smooth[i] == five[2]);
  }
}

BOOST_AUTO_TEST_CASE(speech_is_found_in_silence_and_in_noise_at_any_gain_and_rate) {
  for (const int rate : {8000, 22'050, 48'000})
    for (const double noise : {0.0, 1e-4, 0.01})
      for (const float gain : {1e-6F, 1.0F, 32768.0F}) {
        const auto clip = joined({constant(2, 0, rate), syllables(1, rate), constant(3, 0, rate)});
        check_speech_lies(scaled(with_hiss(clip, noise), gain), 200, 300, 4);
      }
}

BOOST_AUTO_TEST_CASE(digital_silence_does_not_hide_the_noise_floor) {
  const auto noisy = with_hiss(joined({constant(0.5), syllables(1), constant(0.5)}), 0.01);
  check_speech_lies(joined({constant(5), noisy, constant(5)}), 550, 650, 4);
}

BOOST_AUTO_TEST_CASE(loud_clicks_and_faint_sounds_apart_from_the_speech_are_left_out) {
  const auto clip = joined({constant(0.5), hiss(0.04, 5), constant(0.46), syllables(1), constant(0.5),
                            scaled(syllables(0.5), 0.05F), constant(0.5)});
  check_speech_lies(with_hiss(clip, 1e-4), 100, 200, 2);
}

BOOST_AUTO_TEST_CASE(an_inner_pause_stays) {
  check_speech_lies(joined({constant(1), syllables(0.5), constant(2), syllables(0.5), constant(1)}), 100, 400,
                    4);
}

BOOST_AUTO_TEST_CASE(silence_dc_clicks_steady_noise_and_tones_are_not_speech) {
  for (const auto& sound : {constant(1), constant(1, 0.4), hiss(0.3, 0.1), hiss(20, 1e-5), tone(1, 50),
                            tone(1, 440), tone(1, 3100), hiss(0.01, 1)})
    for (const double room : {0.0, 1e-7}) {
      BOOST_TEST(!find_speech(levels_of(sound)).has_value());
      const auto switched_on = joined({hiss(1, room), sound, hiss(1, room)});
      BOOST_CHECK_EXCEPTION(require_speech(levels_of(switched_on)), unusable_input,
                            because(reason::no_speech));
    }
}

BOOST_AUTO_TEST_CASE(quality_measures_length_noise_and_clipping) {
  const auto clean = joined({constant(1), syllables(1), constant(1)});
  BOOST_TEST(std::abs(quality_of(clean).speech_seconds - 1) < 0.1);
  BOOST_TEST(quality_of(clean).clipped_fraction < 1e-3);
  const double snr_db = quality_of(with_hiss(clean, 1e-3)).snr_db;
  BOOST_TEST(std::abs(snr_db - 20 * std::log10(0.07 / 1e-3)) < 3);  // the buzz has a level of about 0.07^2
  BOOST_TEST(std::abs(snr_db - quality_of(with_hiss(clean, 1e-2)).snr_db - 20) < 2);

  auto clipped = clean;
  double at_limit = 0;
  for (float& x : clipped.samples) {
    at_limit += std::abs(x) > 0.15F ? 1 : 0;
    x = std::clamp(x, -0.15F, 0.15F);
  }
  BOOST_CHECK_CLOSE(quality_of(clipped).clipped_fraction, at_limit / 8000, 25);
  BOOST_TEST(quality_of(hiss(1, 0.1)).speech_seconds == 0);
  BOOST_TEST(quality_of({{}, 8000}).speech_seconds == 0);
}

BOOST_AUTO_TEST_SUITE_END()

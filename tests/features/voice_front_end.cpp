#include "sayso/features/voice_front_end.hpp"

#include <boost/test/unit_test.hpp>

#include "sayso/features/lpc_cepstra.hpp"
#include "support/checks.hpp"
#include "support/synthetic_voices.hpp"

BOOST_AUTO_TEST_SUITE(voice_front_ends)

using voice = sayso::voice_front_end<sayso::lpc_cepstra>;

sayso::audio two_words() { return *synthetic::voice(1).say("open sesame").speech.sound(); }

BOOST_AUTO_TEST_CASE(a_parabola_has_its_slope_and_a_constant_acceleration) {
  auto squares = sayso::zero_matrix(11, 1);
  for (std::size_t t = 0; t < 11; ++t) squares(t, 0) = static_cast<float>(t * t);
  const auto result = sayso::deltas_and_accelerations{}(squares);
  BOOST_TEST(result.shape(1) == 3U);
  BOOST_TEST(result(5, 0) == 25.0F);
  BOOST_TEST(result(5, 1) == 10.0F, boost::test_tools::tolerance(1e-5F));
  BOOST_TEST(result(5, 2) == 2.0F, boost::test_tools::tolerance(1e-5F));
}

BOOST_AUTO_TEST_CASE(loud_frames_worked_by_hand) {
  // The floor is -50 dB and the peak 0, so the threshold is -35 dB, or -20 dB if that is the limit.
  std::vector<float> decibels(20, -50);
  decibels[1] = 0;
  decibels[9] = -36;
  decibels[15] = -34;
  using frames = std::vector<std::size_t>;
  BOOST_TEST(sayso::detail::loud_frames(decibels, 40, 0.3) == frames({0, 1, 2, 3, 13, 14, 15, 16, 17}));
  BOOST_TEST(sayso::detail::loud_frames(decibels, 20, 0.3) == frames({0, 1, 2, 3}));
}

BOOST_AUTO_TEST_CASE(the_gain_does_not_matter_even_with_the_channel_kept) {
  const voice front({.removal = sayso::channel_removal::none});
  auto quiet = two_words();
  for (float& sample : quiet.samples) sample /= 64;
  const auto a = front(two_words());
  const auto b = front(quiet);
  BOOST_REQUIRE(a.shape() == b.shape());
  BOOST_TEST(a.shape(1) == front.dimension());
  for (std::size_t i = 0; i < a.size(); ++i) BOOST_REQUIRE_SMALL(a.data()[i] - b.data()[i], 1e-3F);
}

BOOST_AUTO_TEST_CASE(a_pause_is_dropped_and_a_bare_vowel_is_kept) {
  auto sound = two_words();
  const std::size_t frames = voice()(sound).shape(0);
  const auto vowel = sayso::make_audio(std::span(sound.samples).subspan(1600, 1000), 8000);
  BOOST_TEST(voice()(vowel).shape(0) == 11U);
  sound.samples.resize(sound.samples.size() + 400);
  BOOST_TEST(voice()(sound).shape(0) == frames);
  BOOST_TEST(frames < sound.samples.size() / 80 - 20);
}

BOOST_AUTO_TEST_CASE(masking_hides_a_weaker_noise) {
  const auto change_under_noise = [](std::optional<double> masking_db) {
    const voice front({.masking_db = masking_db, .below_peak_db = 200, .above_floor = 0});
    sayso::random_source random(1);
    const auto clean = front.locate(two_words());
    const auto noisy = front.locate(with_noise(two_words(), {.snr_db = 25, .db_per_octave = -6}, random));
    double sum = 0;
    for (std::size_t t = 0; t < clean.centres.size(); ++t)
      if (const auto same = std::ranges::find(noisy.centres, clean.centres[t]); same != noisy.centres.end())
        sum += std::abs(clean.features(t, 0) - noisy.features(same - noisy.centres.begin(), 0));
    return sum;
  };
  BOOST_TEST(change_under_noise(10) < change_under_noise(std::nullopt) / 2);
}

BOOST_AUTO_TEST_CASE(wide_band_audio_gets_its_own_cepstra) {
  const voice front({.cepstra = {.count = 9}, .wide_band_cepstra = sayso::lpc_cepstra{.count = 19}});
  BOOST_TEST(front.dimension() == 30U);
  BOOST_TEST(front.at_rate(16000).dimension() == 60U);
  BOOST_TEST(front.at_rate(16000).at_rate(8000).dimension() == 30U);
}

BOOST_AUTO_TEST_CASE(silence_and_bad_settings_are_refused) {
  BOOST_CHECK_EXCEPTION(voice()(sayso::audio{std::vector<float>(8000), 8000}), sayso::unusable_input,
                        support::because(sayso::reason::no_speech));
  BOOST_CHECK_EXCEPTION(voice({.masking_db = 20})(sayso::audio{std::vector<float>(8000), 8000}),
                        sayso::unusable_input, support::because(sayso::reason::no_speech));
  BOOST_CHECK_EXCEPTION(voice({.masking_db = -1}), std::invalid_argument, support::mentions("masking_db"));
  BOOST_CHECK_EXCEPTION(voice({.above_floor = 2}), std::invalid_argument, support::mentions("above_floor"));
}

BOOST_AUTO_TEST_SUITE_END()

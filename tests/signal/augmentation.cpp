#include "sayso/signal/augmentation.hpp"

#include <boost/test/unit_test.hpp>

#include "sayso/core/matrix.hpp"
#include "support/checks.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(augmentation_tests)
using namespace sayso;
using namespace support;

double energy_db(const audio& sound, std::size_t begin, std::size_t end) {
  double sum = 0;
  for (std::size_t n = begin; n < end; ++n) sum += sound.samples[n] * sound.samples[n];
  return 10 * std::log10(sum);
}

double gain_db(const filter_chain& filter, double hz) {
  return energy_db(filter(tone(1, hz)), 4000, 8000) - energy_db(tone(1, hz), 4000, 8000);
}

BOOST_AUTO_TEST_CASE(a_long_chain_of_filters_that_undo_each_other_moves_no_sample) {
  filter_chain chain(8000);
  for (const double gain_db : {6, -6})
    for (int hz = 300; hz < 3000; hz += 300) chain.resonance(hz, gain_db);
  for (const double samples : {1, 63, 64, 1500}) {
    const audio sound = hiss(samples / 8000, 0.1);
    const audio filtered = chain(sound);
    BOOST_REQUIRE(filtered.samples.size() == sound.samples.size());
    for (std::size_t n = 0; n < sound.samples.size(); ++n)
      BOOST_CHECK_SMALL(filtered.samples[n] - sound.samples[n], 1e-6F);
  }
}

BOOST_AUTO_TEST_CASE(filters_have_the_gains_asked_for) {
  const auto telephone = filter_chain(8000).telephone_band();
  BOOST_CHECK_SMALL(gain_db(telephone, 1000), 0.02);
  BOOST_CHECK_SMALL(gain_db(telephone, 300) + 3.01, 0.02);
  BOOST_CHECK_SMALL(gain_db(telephone, 3400) + 3.01, 0.02);
  BOOST_CHECK_SMALL(gain_db(telephone, 150) + 24.1, 0.2);
  BOOST_CHECK_SMALL(gain_db(filter_chain(8000).resonance(900, -7), 900) + 7, 0.02);
  BOOST_CHECK_SMALL(gain_db(filter_chain(8000).resonance(900, -7), 100), 0.1);
  for (const double slope : {-6.0, -3.0, 2.0}) {
    const auto tilt = filter_chain(8000).tilt(slope);
    BOOST_CHECK_SMALL(gain_db(tilt, 1600) - gain_db(tilt, 200) - 3 * slope, 1.0);
  }
  BOOST_CHECK_EXCEPTION(filter_chain(8000).low_pass(4000), std::invalid_argument, mentions("4000 Hz"));
}

BOOST_AUTO_TEST_CASE(mu_law_gives_the_levels_of_g711) {
  const auto coded =
      through_mu_law(make_audio(std::vector<std::int16_t>{0, 9, 100, -1000, 10'000, 32'767}, 8000));
  BOOST_TEST(scaled(coded, 32768).samples == (std::vector<float>{0, 8, 104, -988, 9852, 32'124}));
}

BOOST_AUTO_TEST_CASE(a_room_has_the_decay_and_the_strength_asked_for) {
  random_source random(1);
  auto impulse = constant(0.501);
  impulse.samples[0] = 1;
  const auto response =
      with_reverberation(impulse, {.decay_seconds = 0.6, .direct_to_reverberant_db = 5}, random);
  BOOST_REQUIRE(response.samples.size() == impulse.samples.size());
  BOOST_TEST(response.samples[0] == 1);
  BOOST_CHECK_SMALL(energy_db(response, 1, 4000) + 5, 0.2);
  BOOST_CHECK_SMALL(energy_db(response, 100, 900) - energy_db(response, 1700, 2500) - 20, 0.5);
}

BOOST_AUTO_TEST_CASE(noise_is_set_against_the_speech_and_not_the_silence_around_it) {
  random_source random(1);
  const auto clean = joined({syllables(1), constant(4)});
  for (const double slope : {0.0, -3.0, -6.0}) {
    const auto noisy = with_noise(clean, {.snr_db = 12, .db_per_octave = slope}, random);
    BOOST_CHECK_SMALL(energy_db(clean, 0, 8000) - energy_db(noisy, 8000, 40'000) + 10 * std::log10(4) - 12,
                      0.5);
  }
}

BOOST_AUTO_TEST_CASE(speed_scales_time_and_frequency_and_does_not_alias) {
  for (const double factor : {0.5, 0.9, 1.0, 1.25, 2.0}) {
    const auto changed = at_speed(tone(0.5, 600), factor);
    const auto expected = tone(0.5 / factor, 600 * factor);
    BOOST_REQUIRE(changed.samples.size() == expected.samples.size());
    float worst = 0;
    for (std::size_t n = 40; n + 40 < changed.samples.size(); ++n)
      worst = std::max(worst, std::abs(changed.samples[n] - expected.samples[n]));
    BOOST_TEST(worst < 0.003F);
  }
  BOOST_TEST(energy_db(at_speed(tone(1, 3800), 1.25), 100, 4100) < energy_db(tone(1, 3800), 100, 4100) - 40);
}

BOOST_AUTO_TEST_CASE(a_seed_fixes_the_result_and_any_length_works) {
  const auto run = [](const audio& sound, std::uint64_t seed) {
    random_source random(seed);
    return augmented(sound, random, {.room_chance = 1, .channel_chance = 1, .noise_chance = 1}).samples;
  };
  const auto speech = syllables(0.5);
  BOOST_TEST((run(speech, 1) == run(speech, 1)));
  BOOST_TEST((run(speech, 1) != run(speech, 2)));
  for (const auto& sound : {constant(0), constant(1.0 / 8000, 1), constant(0.3), syllables(0.3, 44'100)}) {
    const auto result = run(sound, 3);
    BOOST_TEST(result.size() == sound.samples.size());
    BOOST_TEST(all_finite<float>(result));
  }
}

BOOST_AUTO_TEST_CASE(a_given_noise_is_repeated_and_scaled) {
  // The tone's power is 1/8 and the noise's 1, so at 20 dB the gain is sqrt(1/800).
  const auto clean = support::tone(0.1, 400);
  const auto noisy = with_noise(clean, sayso::audio{{1, 1, -1, -1}, 8000}, 20);
  for (const std::size_t n : {0U, 3U, 797U, 798U})
    BOOST_CHECK_SMALL(noisy.samples[n] - clean.samples[n] - (n % 4 < 2 ? 1 : -1) / std::sqrt(800.0), 1e-5);
  BOOST_CHECK_THROW(with_noise(clean, sayso::audio{{0, 0}, 8000}, 20), std::invalid_argument);
  BOOST_CHECK_THROW(with_noise(clean, sayso::audio{{1, -1}, 16000}, 20), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()

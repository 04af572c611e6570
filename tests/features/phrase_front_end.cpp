#include "sayso/features/phrase_front_end.hpp"

#include <boost/test/unit_test.hpp>

#include "support/checks.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(phrase_front_ends)

sayso::weighted_features weighed(const sayso::audio& sound) { return sayso::phrase_front_end().weigh(sound); }

BOOST_AUTO_TEST_CASE(a_tone_between_two_filters_is_shared_by_them) {
  // Three filters peak at 800, 1600 and 2400 Hz, so 1000 Hz gives 3/4 to the first and 1/4 to the second.
  const sayso::front_end<sayso::filter_energies<sayso::linear_scale>> front(
      {.endpointing = {.enabled = false}, .cepstra = {.filters = 3, .low_hz = 0, .high_hz = 3200}});
  const auto energies = front(support::tone(0.1, 1000));
  BOOST_TEST(energies(3, 0) / energies(3, 1) == 3.0F, boost::test_tools::tolerance(0.01F));
  BOOST_TEST(energies(3, 2) < energies(3, 1) / 1000);
}

BOOST_AUTO_TEST_CASE(a_weight_is_the_cube_root_of_the_power) {
  const auto found = weighed(support::joined(
      {support::tone(0.3, 1000), support::scaled(support::tone(0.3, 1000), 0.125F), support::constant(0.3)}));
  BOOST_TEST(found.weights.size() == found.features.shape(0));
  BOOST_TEST(found.features.shape(1) == sayso::phrase_front_end::dimension());
  BOOST_TEST(found.weights.at(15) == 1.0F, boost::test_tools::tolerance(0.01F));
  BOOST_TEST(found.weights.at(45) == 0.25F, boost::test_tools::tolerance(0.01F));
  BOOST_TEST(found.centres.back() < 0.65 * 8000);
}

BOOST_AUTO_TEST_CASE(the_timing_shortens_long_pauses_and_notes_how_the_audio_ends) {
  // Each edge of a sound reaches 35 ms further: half a frame's 30 ms, and two frames of margin.
  const auto tone = support::tone(0.3, 1000);
  const auto pause = support::constant(0.5);
  const auto whole = weighed(support::joined({pause, tone, pause, tone, pause})).timing;
  BOOST_CHECK_SMALL(whole.seconds - (2 * 0.37 + 0.2), 0.03);
  BOOST_CHECK_SMALL(whole.seconds_after - 0.465, 0.03);
  BOOST_TEST(!whole.ends_loud);

  const auto cut = weighed(support::joined({pause, tone})).timing;
  BOOST_TEST(cut.seconds_after == 0);
  BOOST_TEST(cut.ends_loud);
}

BOOST_AUTO_TEST_CASE(silence_lies_beyond_the_ends_of_the_audio) {
  const auto tone = support::tone(0.5, 1000);
  const auto pause = support::constant(0.3);
  const auto padded = weighed(support::joined({pause, tone, pause})).features;
  const auto tight = weighed(tone).features;
  // The earliest context of the first frame, and the latest of the last. The edges move the mean a little.
  for (std::size_t n = 0; n < 14; ++n) {
    BOOST_CHECK_SMALL(tight.data()[n] - padded.data()[n], 1.0F);
    BOOST_CHECK_SMALL(tight.data()[tight.size() - 1 - n] - padded.data()[padded.size() - 1 - n], 1.0F);
  }
}

BOOST_AUTO_TEST_CASE(the_gain_does_not_matter) {
  const auto loud = weighed(support::syllables(0.5)).features;
  const auto quiet = weighed(support::scaled(support::syllables(0.5), 1e-3F)).features;
  BOOST_REQUIRE(loud.shape() == quiet.shape());
  for (std::size_t i = 0; i < loud.size(); ++i) BOOST_REQUIRE_SMALL(loud.data()[i] - quiet.data()[i], 1e-3F);
}

BOOST_AUTO_TEST_CASE(given_features_weigh_alike) {
  const auto found = sayso::weighted_features_of(sayso::phrase_front_end(), sayso::zero_matrix(2, 3));
  BOOST_TEST(found.timing.seconds == 0.02);
  BOOST_TEST(found.weights == std::vector<float>({1, 1}));
}

BOOST_AUTO_TEST_CASE(given_features_lose_their_mean_and_gain_context_unless_they_are_wide) {
  // Less their mean of 3, the frames are -2, -1, 0, 1 and 2. Every offset but 3 and 0 runs off an end.
  const sayso::phrase_front_end front;
  const auto narrow = sayso::features_of(front, sayso::matrix<float>{{1}, {2}, {3}, {4}, {5}});
  BOOST_TEST(std::ranges::equal(sayso::row_of(narrow, 0), std::vector{-2, -2, -2, -2, -2, 1, 2, 2, 2}));
  BOOST_TEST(sayso::features_of(front, sayso::zero_matrix(5, 41)).shape(1) == 41U);
}

BOOST_AUTO_TEST_CASE(silence_and_bad_settings_are_refused) {
  BOOST_CHECK_EXCEPTION(weighed(support::constant(1)), sayso::unusable_input,
                        support::because(sayso::reason::no_speech));
  BOOST_CHECK_EXCEPTION(sayso::phrase_front_end({.masking_db = -1}), std::invalid_argument,
                        support::mentions("masking_db"));
}

BOOST_AUTO_TEST_SUITE_END()

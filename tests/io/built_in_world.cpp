#include "sayso/io/built_in_world.hpp"

#include <boost/test/unit_test.hpp>
#include <numbers>

#include "sayso/io/model_file.hpp"
#include "support/allocations.hpp"
#include "support/synthetic_voices.hpp"

BOOST_AUTO_TEST_SUITE(built_in_world)

const sayso::default_verifier& world() {
  static const auto loaded = sayso::io::built_in_world();
  return loaded;
}

const sayso::default_verifier::speaker_model& alice() {
  const synthetic::voice voice(1);
  static const auto speaker =
      world().enrol({voice.say("open sesame", 0), voice.say("open sesame", 1), voice.say("open sesame", 2)});
  return speaker;
}

BOOST_AUTO_TEST_CASE(it_is_small_and_holds_no_takes) {
  BOOST_TEST(sayso::io::detail::built_in_world_bytes().size() < 500'000U);
  BOOST_TEST(world().sample_rate_hz() == 8000);
  BOOST_TEST(world().decision_settings().lineage == "built-in");
  const auto& parts = world().inner().inner();
  BOOST_TEST(parts.part<0>().parameters().takes.empty());
  BOOST_TEST(parts.part<1>().parameters().takes.empty());
  BOOST_TEST(parts.part<2>().parameters().takes.empty());
  BOOST_TEST(parts.part<3>().parameters().takes.empty());
  BOOST_TEST(!parts.part<4>().classifier());
}

BOOST_AUTO_TEST_CASE(the_right_voice_is_accepted_only_with_the_whole_phrase) {
  const synthetic::voice voice(1);
  const auto right = voice.say("open sesame", 3).speech;
  BOOST_TEST(world().verify(alice(), right).accepted());
  for (const auto& wrong : {voice.say("close sesame").speech, voice.say("sesame open").speech,
                            sayso::detail::cut_up(right, false)})
    BOOST_CHECK(world().verify(alice(), wrong).outcome == sayso::decision::reject);
}

BOOST_AUTO_TEST_CASE(a_recording_that_stops_too_soon_is_rejected_at_any_rate_and_says_so) {
  const auto right = synthetic::voice(1).say("open sesame", 3).speech;
  BOOST_TEST(!world().verify(alice(), right).cut_off);
  const auto half = world().verify(alice(), sayso::detail::cut_up(right, false), {0.9});
  BOOST_TEST(half.cut_off);
  BOOST_TEST(half.score < half.threshold);
  BOOST_CHECK(half.outcome == sayso::decision::reject);
}

BOOST_AUTO_TEST_CASE(a_repeated_take_or_a_stray_one_does_not_move_the_phrase_check) {
  const synthetic::voice voice(1);
  const auto take = voice.say("open sesame", 0).speech;
  const auto repeated = world().enrol(std::vector{take, take, take});
  BOOST_TEST(world().verify(repeated, voice.say("open sesame", 3).speech).accepted());
  const auto with_stray =
      world().enrol(std::vector{take, voice.say("open sesame", 1).speech, voice.say("a cough").speech});
  BOOST_TEST(!world().verify(with_stray, voice.say("shut the door").speech).accepted());
}

#ifdef SAYSO_COUNTS_ALLOCATIONS
BOOST_AUTO_TEST_CASE(a_warm_workspace_makes_scoring_free_of_allocations) {
  const auto attempt = world().prepare(synthetic::voice(1).say("open sesame", 3));
  sayso::workspace scratch;
  const auto score = [&] { static_cast<void>(world().verify(alice(), attempt, scratch)); };
  BOOST_TEST(support::allocations_in(score) > 0U);
  BOOST_TEST(support::allocations_in(score) == 0U);
}
#endif

BOOST_AUTO_TEST_CASE(silence_noise_and_tones_are_not_accepted) {
  sayso::random_source random(1);
  std::vector<sayso::audio> sounds(3, {std::vector<float>(8000), 8000});
  for (std::size_t n = 0; n < 8000; ++n) {
    const double swell = std::pow(std::sin(std::numbers::pi * static_cast<double>(n) / 8000), 2) / 4;
    sounds[1].samples[n] = static_cast<float>(swell * random.normal());
    sounds[2].samples[n] = static_cast<float>(swell * std::sin(0.3 * static_cast<double>(n)));
  }
  for (const auto& sound : sounds) BOOST_TEST(!world().verify(alice(), sayso::recording(sound)).accepted());
}

BOOST_AUTO_TEST_CASE(a_saved_speaker_scores_the_same) {
  const auto loaded =
      sayso::io::from_bytes<sayso::default_verifier::speaker_model>(sayso::io::to_bytes(alice()));
  const auto attempt = synthetic::voice(1).say("open sesame", 3);
  BOOST_TEST(world().verify(loaded, attempt).score == world().verify(alice(), attempt).score);
}

BOOST_AUTO_TEST_SUITE_END()

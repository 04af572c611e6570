#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <filesystem>

#include "sayso/features.hpp"
#include "sayso/io/audio_file.hpp"
#include "sayso/io/resample.hpp"
#include "sayso/signal.hpp"
#include "support/corpora.hpp"

BOOST_AUTO_TEST_SUITE(real_speech_tests)
using namespace sayso;

/// About a hundred recordings, spread over a corpus.
std::vector<audio> sample_of(const char* corpus) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(support::corpora() / corpus))
    if (entry.is_regular_file()) paths.push_back(entry.path());
  std::ranges::sort(paths);
  std::vector<audio> sounds;
  for (std::size_t i = 0; i < paths.size(); i += paths.size() / 100 + 1)
    sounds.push_back(io::read_audio(paths[i]));
  return sounds;
}

/// How many of the sounds, once changed, the front end refuses.
int refusals(const std::vector<audio>& sounds, int sample_rate_hz, const auto& change) {
  const auto front = mel_front_end{}.at_rate(sample_rate_hz);
  int count = 0;
  for (const auto& sound : sounds) {
    try {
      front(trim_to_speech(change(sound)));
    } catch (const unusable_input&) {
      ++count;
    }
  }
  return count;
}

BOOST_AUTO_TEST_CASE(speech_is_not_refused_clean_or_noisy, *support::needs_corpora()) {
  random_source random(1);
  for (const char* corpus : {"phone", "commands", "an4"}) {
    const auto sounds = sample_of(corpus);
    BOOST_REQUIRE(sounds.size() > 50U);
    const int rate = sounds.front().sample_rate_hz;
    BOOST_TEST(refusals(sounds, rate, [](const audio& sound) { return sound; }) <= 2);
    BOOST_TEST(refusals(sounds, rate,
                        [&](const audio& sound) { return with_noise(sound, {.snr_db = 10}, random); }) <= 2);
  }
}

BOOST_AUTO_TEST_CASE(upsampled_calls_are_refused_by_a_wide_band_front_end, *support::needs_corpora()) {
  const auto calls = sample_of("phone");
  BOOST_TEST(refusals(calls, 16'000, [](const audio& call) { return io::resample(call, 16'000); }) ==
             std::ssize(calls));
}

BOOST_AUTO_TEST_SUITE_END()

#include "sayso/signal/utterance_detector.hpp"

#include <boost/test/unit_test.hpp>

#include "support/checks.hpp"
#include "support/sounds.hpp"

BOOST_AUTO_TEST_SUITE(utterance_detector_tests)
using namespace sayso;
using namespace support;

struct heard {
  std::vector<std::vector<float>> utterances;
  std::vector<double> at_seconds;
  std::size_t most_buffered = 0;
};

heard listen(const audio& stream, std::size_t chunk, const detector_options& options = {}) {
  utterance_detector detector(stream.sample_rate_hz, options);
  heard result;
  const auto note = [&](const std::vector<audio>& finished, std::size_t position) {
    for (const auto& each : finished) {
      result.utterances.push_back(each.samples);
      result.at_seconds.push_back(static_cast<double>(position) / stream.sample_rate_hz);
    }
    result.most_buffered = std::max(result.most_buffered, detector.buffered_samples());
  };
  for (std::size_t first = 0; first < stream.samples.size(); first += chunk) {
    const std::size_t count = std::min(chunk, stream.samples.size() - first);
    note(detector.push(std::span(stream.samples).subspan(first, count)), first + count);
  }
  note(detector.finish(), stream.samples.size());
  return result;
}

BOOST_AUTO_TEST_CASE(each_utterance_comes_within_half_a_second_whatever_the_chunks) {
  for (const double noise : {0.0, 1e-4, 0.01}) {
    const auto stream =
        with_hiss(joined({constant(5), syllables(1), constant(2), syllables(0.5), constant(1)}), noise);
    const auto result = listen(stream, 1);
    BOOST_REQUIRE(result.utterances.size() == 2U);
    BOOST_TEST((result.at_seconds[0] > 6 && result.at_seconds[0] < 6.5));
    BOOST_TEST((result.at_seconds[1] > 8.5 && result.at_seconds[1] < 9));
    BOOST_CHECK_CLOSE(static_cast<double>(result.utterances[0].size()), 1.46 * 8000, 6);
    for (const std::size_t chunk : {79U, 80U, 4099U, 1'000'000U})
      BOOST_TEST((listen(stream, chunk).utterances == result.utterances));
  }
}

BOOST_AUTO_TEST_CASE(streaming_equals_trimming_and_trimming_twice_changes_nothing) {
  random_source random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const int rate = trial % 4 == 0 ? 11'025 : 8000;
    const auto before = constant(std::pow(random.uniform(0, 1.5), 3), 0, rate);
    const auto after = constant(random.uniform(0, 0.8), 0, rate);
    const auto speech = syllables(random.uniform(0.3, 1), rate);
    const auto clip = with_hiss(joined({before, speech, after}), trial % 3 * 0.003);
    const auto trimmed = trim_to_speech(clip);
    BOOST_TEST((listen(clip, 1 + random.below(900)).utterances == std::vector(1, trimmed.samples)));
    BOOST_TEST((trim_to_speech(trimmed).samples == trimmed.samples));
    BOOST_TEST((trimmed.seconds() >= speech.seconds() && trimmed.seconds() < speech.seconds() + 1));
  }
}

BOOST_AUTO_TEST_CASE(too_little_speech_waits_through_a_pause_and_is_cut_as_the_whole_is) {
  const detector_options expecting{.least_speech_seconds = 0.9};
  // The first word opens with a sound that is only loud enough beside that word, and the second outlasts the
  // wait.
  const auto first = joined({constant(2), hiss(0.2, 1e-3), scaled(syllables(0.5), 0.2F)});
  const auto both = with_hiss(joined({first, constant(1), syllables(1), constant(2)}), 1e-4);
  BOOST_TEST(listen(both, 80).utterances.size() == 2U);
  const auto waited = listen(both, 80, expecting);
  BOOST_TEST((waited.utterances == std::vector(1, trim_to_speech(both).samples)));
  BOOST_TEST(waited.at_seconds.at(0) < 4.7 + 0.5);

  const auto alone = listen(with_hiss(joined({first, constant(3)}), 1e-4), 80, expecting);
  BOOST_REQUIRE(alone.utterances.size() == 1U);
  BOOST_CHECK_SMALL(alone.at_seconds[0] - (2.7 + 3 * 0.46), 0.05);
}

BOOST_AUTO_TEST_CASE(trimming_leaves_a_tight_word_whole_and_spans_inner_pauses) {
  BOOST_TEST((trim_to_speech(syllables(0.4321)).samples == syllables(0.4321).samples));
  const auto two = joined({constant(3), syllables(0.5), constant(4), syllables(0.5), constant(3)});
  BOOST_CHECK_CLOSE(trim_to_speech(two).seconds(), 5.46, 2);
}

BOOST_AUTO_TEST_CASE(a_distant_click_or_murmur_does_not_stretch_the_speech) {
  const auto clip = joined({constant(1), hiss(0.04, 1), constant(1), syllables(1), constant(1),
                            scaled(syllables(0.5), 0.03F), constant(1), hiss(0.002, 1)});
  BOOST_CHECK_CLOSE(trim_to_speech(with_hiss(clip, 1e-4)).seconds(), 1.46, 6);
}

BOOST_AUTO_TEST_CASE(a_faint_tail_or_a_bump_in_the_noise_is_no_utterance) {
  const auto tail = joined({constant(1), syllables(1), scaled(syllables(0.75), 0.01F), constant(2)});
  BOOST_TEST(listen(tail, 160).utterances.size() == 1U);
  BOOST_TEST(listen(joined({hiss(2, 0.1), hiss(0.15, 0.23), hiss(2, 0.1)}), 160).utterances.empty());
}

BOOST_AUTO_TEST_CASE(the_floor_follows_a_room_that_gets_louder_or_quieter) {
  for (const double at_first : {0.0, 1e-3, 0.05}) {
    const auto later = with_hiss(joined({constant(4), syllables(1), constant(2)}), 0.008);
    const auto result = listen(joined({hiss(3, at_first), later}), 160);
    BOOST_REQUIRE(result.utterances.size() == 1U);
    BOOST_TEST(result.at_seconds[0] < 8.5);
    BOOST_CHECK_CLOSE(static_cast<double>(result.utterances[0].size()), 1.46 * 8000, 6);
  }
}

BOOST_AUTO_TEST_CASE(memory_is_bounded_on_endless_silence_noise_tones_and_speech) {
  for (const auto& stream : {constant(60), hiss(60, 0.1), tone(60, 440)}) {
    const auto result = listen(stream, 512);
    BOOST_TEST(result.utterances.empty());
    BOOST_TEST(result.most_buffered < 3U * 8000);
  }
  const auto result = listen(syllables(59), 512, {.max_seconds = 5});
  BOOST_TEST(result.utterances.size() == 12U);
  BOOST_TEST(result.most_buffered <= 5U * 8000);
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_by_name_and_does_not_spoil_the_stream) {
  const auto speech = syllables(0.5);
  for (const float bad : {NAN, INFINITY, 1e30F}) {
    utterance_detector detector(8000);
    detector.push(speech.samples);
    BOOST_CHECK_EXCEPTION(detector.push(joined({speech, constant(0.001, bad), speech}).samples),
                          unusable_input, because(reason::not_finite));
    BOOST_TEST((detector.finish().at(0).samples == speech.samples));
    BOOST_TEST(detector.finish().empty());
  }
  BOOST_CHECK_EXCEPTION(trim_to_speech(hiss(2, 0.1)), unusable_input, because(reason::no_speech));
  BOOST_CHECK_EXCEPTION(trim_to_speech({{}, 8000}), unusable_input, because(reason::too_short));
  BOOST_CHECK_EXCEPTION(trim_to_speech(constant(301)), unusable_input, because(reason::too_long));
  BOOST_CHECK_EXCEPTION(trim_to_speech({{1, 2}, 0}), unusable_input, because(reason::wrong_sample_rate));
  BOOST_CHECK_EXCEPTION(utterance_detector(8000, {.pause_seconds = 0}), std::invalid_argument,
                        mentions("pause"));
}

BOOST_AUTO_TEST_SUITE_END()

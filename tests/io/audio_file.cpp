#include "sayso/io/audio_file.hpp"

#include <sys/stat.h>

#include <boost/test/unit_test.hpp>
#include <numbers>
#include <thread>

#include "sayso/core/random.hpp"
#include "sayso/io/recording_file.hpp"
#include "support/checks.hpp"
#include "support/encoded_audio.hpp"
#include "support/scratch_folder.hpp"

BOOST_FIXTURE_TEST_SUITE(audio_files, support::scratch_folder)

using namespace sayso;
using support::because;
using support::encode_audio;
using support::mentions;

constexpr int wav = SF_FORMAT_WAV;
constexpr int pcm16 = SF_FORMAT_PCM_16;
constexpr int float_wav = wav | SF_FORMAT_FLOAT;

std::vector<float> tone(int rate_hz, double seconds = 1, double hz = 441) {
  std::vector<float> samples(static_cast<std::size_t>(rate_hz * seconds));
  for (std::size_t n = 0; n < samples.size(); ++n)
    samples[n] =
        static_cast<float>(0.5 * std::sin(2 * std::numbers::pi * hz * static_cast<double>(n) / rate_hz));
  return samples;
}

/// The root mean square difference, away from the ends, where filters ring.
double difference(const std::vector<float>& found, const std::vector<float>& expected) {
  BOOST_TEST_REQUIRE(found.size() == expected.size());
  double sum = 0;
  for (std::size_t n = 200; n + 200 < found.size(); ++n) sum += std::pow(found[n] - expected[n], 2);
  return std::sqrt(sum / static_cast<double>(found.size() - 400));
}

audio read_bytes(std::string bytes, const io::read_options& options = {}) {
  return io::read_audio(io::input_file::from_bytes(std::move(bytes)), options);
}

BOOST_AUTO_TEST_CASE(every_format_gives_the_samples_and_is_refused_when_cut_short) {
  const std::vector<std::pair<int, double>> formats_and_errors{
      {wav | SF_FORMAT_PCM_U8, 1e-2},
      {wav | pcm16, 1e-4},
      {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 1e-6},
      {wav | SF_FORMAT_PCM_32, 1e-7},
      {wav | SF_FORMAT_DOUBLE, 1e-9},
      {wav | SF_FORMAT_ULAW, 1e-2},
      {wav | SF_FORMAT_ALAW, 1e-2},
      {SF_FORMAT_RF64 | pcm16, 1e-4},
      {SF_FORMAT_W64 | pcm16, 1e-4},
      {SF_FORMAT_AIFF | pcm16, 1e-4},
      {SF_FORMAT_AU | pcm16, 1e-4},
      {SF_FORMAT_NIST | pcm16, 1e-4},
      {SF_FORMAT_FLAC | pcm16, 1e-4},
      {SF_FORMAT_OGG | int{SF_FORMAT_VORBIS}, 3e-2},
      {SF_FORMAT_OGG | int{SF_FORMAT_OPUS}, 3e-2},
      {SF_FORMAT_MPEG | int{SF_FORMAT_MPEG_LAYER_III}, 3e-2}};
  const auto samples = tone(16000, 3);
  for (const auto& [format, error] : formats_and_errors) BOOST_TEST_CONTEXT("format " << std::hex << format) {
      const auto path = encode_audio(root() / "no-extension", samples, 16000, format);
      BOOST_TEST(io::sample_rate_of(path) == 16000);
      BOOST_TEST(difference(io::read_recording(path).sound()->samples, samples) < error);
      const auto segment = io::read_audio(path, {.start_seconds = 1.25, .end_seconds = 2});
      BOOST_TEST(difference(segment.samples, {&samples[20000], &samples[32000]}) < error);
      const auto bytes = support::content_of(path);
      BOOST_CHECK_THROW(read_bytes(bytes.substr(0, bytes.size() * 9 / 10)), unusable_input);
    }
}

BOOST_AUTO_TEST_CASE(a_segment_is_cut_from_a_codec_that_cannot_seek) {
  const auto path = encode_audio(root() / "a.wav", tone(8000), 8000, wav | SF_FORMAT_GSM610);
  const auto whole = io::read_audio(path).samples;
  BOOST_TEST(io::read_audio(path, {.start_seconds = 0.5}).samples ==
             std::vector(whole.begin() + 4000, whole.end()));
}

BOOST_AUTO_TEST_CASE(an_mp3_whose_length_is_underestimated_is_not_read_short) {
  // Noise and then a tone: the bit rate starts high. The first frame, which is the index, is cut off.
  random_source random(3);
  auto samples = tone(16000, 10);
  for (float& value : std::span(samples).first(16000)) value = static_cast<float>(random.uniform(-0.5, 0.5));
  const auto bytes = support::content_of(
      encode_audio(root() / "a.mp3", samples, 16000, SF_FORMAT_MPEG | int{SF_FORMAT_MPEG_LAYER_III}));
  BOOST_CHECK_EXCEPTION(read_bytes(bytes.substr(bytes.find("\xff\xf3", 100))), unusable_input,
                        mentions("no index"));
}

BOOST_AUTO_TEST_CASE(rates_are_converted_down_but_not_up) {
  for (const int rate_hz : {11025, 16000, 44100, 192000}) {
    const auto path = encode_audio(root() / "a.wav", tone(rate_hz), rate_hz, float_wav);
    BOOST_TEST(difference(io::read_audio(path, {.sample_rate_hz = 8000}).samples, tone(8000)) < 1e-3);
    BOOST_CHECK_EXCEPTION(io::read_audio(path, {.sample_rate_hz = rate_hz + 1}), unusable_input,
                          because(reason::narrow_band));
  }
  const auto aliased = io::resample({tone(16000, 1, 5000), 16000}, 8000);
  BOOST_TEST(difference(aliased.samples, std::vector<float>(8000)) < 1e-4);
  BOOST_TEST(difference(io::resample({tone(8000), 8000}, 44100).samples, tone(44100)) < 1e-3);
  BOOST_CHECK_EXCEPTION(io::resample({tone(8000), 8000}, -1), std::invalid_argument, mentions("not -1"));
}

BOOST_AUTO_TEST_CASE(resampling_in_chunks_equals_resampling_at_once) {
  random_source random(1);
  const auto samples = tone(44100);
  const auto expected = io::resample({samples, 44100}, 8000).samples;
  io::resampler converter(44100, 8000);
  for (int stream = 0; stream < 2; ++stream) {
    std::vector<float> joined;
    for (std::span rest(samples); !rest.empty();) {
      const std::size_t count = std::min(rest.size(), random.below(500));
      std::ranges::copy(converter.push(rest.first(count)), std::back_inserter(joined));
      rest = rest.subspan(count);
    }
    std::ranges::copy(converter.finish(), std::back_inserter(joined));
    BOOST_TEST(difference(joined, expected) < 1e-6);
  }
}

BOOST_AUTO_TEST_CASE(a_silent_or_inverted_channel_does_not_lose_the_speech) {
  for (const auto& [left, right, gain] :
       std::vector<std::array<float, 3>>{{1, 1, 1}, {1, 0, 0.5}, {0, 1, 0.5}, {1, -1, 1}, {-0.5, 1, 0.75}}) {
    std::vector<float> stereo, expected;
    for (const float value : tone(8000)) {
      stereo.insert(stereo.end(), {left * value, right * value});
      expected.push_back(gain * value);
    }
    const auto path = encode_audio(root() / "a.wav", stereo, 8000, float_wav, 2);
    BOOST_TEST(difference(io::read_audio(path).samples, expected) < 1e-7);
  }
}

BOOST_AUTO_TEST_CASE(a_pipe_is_read_though_its_header_has_no_length) {
  auto bytes = support::content_of(encode_audio(root() / "a.wav", tone(8000), 8000, wav | pcm16));
  bytes.replace(4, 4, 4, '\xff').replace(40, 4, 4, '\xff');
  BOOST_TEST_REQUIRE(mkfifo((root() / "pipe").c_str(), 0600) == 0);
  const std::jthread writer([&] { put("pipe", bytes); });
  BOOST_TEST(difference(io::read_recording(root() / "pipe").sound()->samples, tone(8000)) < 1e-4);
}

BOOST_AUTO_TEST_CASE(a_length_past_the_limit_is_refused_but_a_segment_is_read) {
  const auto path = encode_audio(root() / "a.wav", std::vector<float>(301000), 1000, wav | pcm16);
  BOOST_CHECK_EXCEPTION(io::read_audio(path), unusable_input, because(reason::too_long));
  BOOST_TEST(io::read_audio(path, {.start_seconds = 1, .end_seconds = 999}).seconds() == 300);
  for (const double start : {-1.0, 301.0, std::nan("")})
    BOOST_CHECK_EXCEPTION(io::read_audio(path, {.start_seconds = start}), unusable_input,
                          mentions("starts at"));
  BOOST_CHECK_EXCEPTION(io::read_audio(path, {.start_seconds = 2, .end_seconds = 1}), unusable_input,
                        mentions("not after its start"));
}

BOOST_AUTO_TEST_CASE(a_flac_header_may_lie_about_its_length_or_give_none) {
  auto bytes = support::content_of(encode_audio(root() / "a.flac", tone(8000), 8000, SF_FORMAT_FLAC | pcm16));
  constexpr std::size_t length_at = 22;
  BOOST_CHECK_EXCEPTION(read_bytes(bytes.replace(length_at, 4, 4, '\xff')), unusable_input,
                        because(reason::too_long));
  BOOST_TEST(read_bytes(bytes.replace(length_at, 4, 4, '\0')).samples.size() == 8000U);
}

BOOST_AUTO_TEST_CASE(refusals_name_the_file_and_the_cause) {
  using namespace std::string_literals;
  const auto refused = [](const std::filesystem::path& path, const std::string& cause) {
    BOOST_CHECK_EXCEPTION(io::read_recording(path), unusable_input, mentions(path.string() + ": " + cause));
  };
  refused(root() / "missing.wav", "cannot be opened: No such file");
  refused(root(), "is a folder");
  refused(put("empty.wav", ""), "is empty");
  refused(put("notes.wav", "this is no sound at all"), "cannot be decoded");
  refused(put("a.m4a", "\0\0\0\x1c"s + "ftypM4A " + std::string(99, '\0')),
          "is M4A or MP4, which cannot be decoded; convert it: ffmpeg");
  refused(put("a.sph", "NIST_1A\n   1024\nsample_coding -s26 pcm,embedded-shorten-v2.00\nend_head\n" +
                           std::string(2000, ' ')),
          "is shorten-compressed SPHERE, which cannot be decoded; convert it: sph2pipe");
  refused(encode_audio(root() / "none.wav", {}, 8000, float_wav), "holds no samples");
  refused(encode_audio(root() / "nan.wav", {0, std::nanf("")}, 8000, float_wav),
          "holds samples that are NaN");
  refused(encode_audio(root() / "slow.wav", {0, 0}, 1, float_wav), "has a sample rate of 1 Hz");
}

BOOST_AUTO_TEST_CASE(a_damaged_header_gives_finite_samples_or_a_refusal) {
  random_source random(2);
  const auto whole =
      support::content_of(encode_audio(root() / "a.wav", tone(16000, 0.05), 16000, float_wav, 2));
  std::size_t refusals = 0;
  for (int round = 0; round < 500; ++round) {
    auto bytes = whole;
    for (int hit = 0; hit < 2; ++hit) bytes[random.below(120)] = static_cast<char>(random.below(256));
    try {
      const auto sound = read_bytes(bytes, {.sample_rate_hz = 8000});
      BOOST_TEST(all_finite<float>(sound.samples));
    } catch (const unusable_input&) {
      ++refusals;
    }
  }
  BOOST_TEST((refusals > 50 && refusals < 450));
}

BOOST_AUTO_TEST_CASE(samples_that_overflow_in_the_filter_are_refused) {
  const auto path = encode_audio(root() / "a.wav", std::vector(2000, 3e38F), 16000, float_wav);
  BOOST_CHECK_EXCEPTION(io::read_audio(path, {.sample_rate_hz = 8000}), unusable_input,
                        because(reason::not_finite));
}

BOOST_AUTO_TEST_CASE(written_audio_is_rounded_and_clipped_to_16_bits) {
  io::write_audio(root() / "a.wav", {{0, 0.25F, -1, 2, -2, 0x1.8p-16F}, 22050});
  const auto sound = io::read_audio(root() / "a.wav");
  BOOST_TEST(sound.sample_rate_hz == 22050);
  BOOST_TEST(sound.samples == (std::vector<float>{0, 0.25F, -1, 1 - 0x1p-15F, -1, 0x1p-15F}));
}

BOOST_AUTO_TEST_SUITE_END()

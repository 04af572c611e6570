// Other projects' public test files, which lie beside the corpora, against independent readers.
#include <boost/test/unit_test.hpp>

#include "sayso/io/recording_file.hpp"
#include "support/checks.hpp"
#include "support/corpora.hpp"

BOOST_AUTO_TEST_SUITE(public_files)

struct reference {
  std::string name;
  std::size_t count;
  double root_mean_square;
  double projection;  ///< the sum of x[n] cos(n), which any shifted or reordered sample changes
  double tolerance = 1e-4;
};

std::filesystem::path folder() { return support::corpora() / ".." / "formats"; }

BOOST_AUTO_TEST_CASE(are_read_with_the_right_samples, *support::needs_corpora()) {
  // From format_references.py, but for the last two.
  const std::vector<reference> references{
      {"htk/test.wav", 23001, 0.052520052, -1.5394562},
      {"htk/test.wav.fea_htk.1", 5538, 21.864439, 126.78301},
      {"lhotse/stereo.mp3", 8000, 0.46874479, 0.71796198},
      {"lhotse/stereo.sph", 8000, 0.49332619, 0.72045675},
      {"lhotse/stereo.wav", 8000, 0.49332619, 0.72045675},
      {"scipy/test-44100Hz-2ch-32bit-float-be.wav", 441, 0.57030369, 0.23719671},
      {"scipy/test-44100Hz-2ch-32bit-float-le.wav", 441, 0.57030369, 0.2371964},
      {"scipy/test-44100Hz-be-1ch-4bytes.wav", 4410, 0.49851028, -0.029774367},
      {"scipy/test-44100Hz-le-1ch-4bytes-rf64.wav", 4410, 0.49851028, -0.029774367},
      {"scipy/test-44100Hz-le-1ch-4bytes.wav", 4410, 0.49851028, -0.029774367},
      {"scipy/test-48000Hz-2ch-64bit-float-le-wavex.wav", 480, 0.57032253, 0.43305078},
      {"scipy/test-8000Hz-be-3ch-5S-24bit.wav", 5, 0.47140453, -1.6125274},
      {"scipy/test-8000Hz-le-1ch-10S-20bit-extra.wav", 10, 0.51614459, 0.58592835},
      {"scipy/test-8000Hz-le-1ch-1byte-ulaw.wav", 9, 0.59564425, -2.1670196},
      {"scipy/test-8000Hz-le-2ch-1byteu.wav", 800, 0.4926176, -2.083885},
      {"scipy/test-8000Hz-le-3ch-5S-24bit-rf64.wav", 5, 0.47140453, -1.6125274},
      {"scipy/test-8000Hz-le-3ch-5S-24bit.wav", 5, 0.47140453, -1.6125274},
      {"scipy/test-8000Hz-le-4ch-9S-12bit.wav", 9, 0.28869757, -0.26117437},
      {"scipy/test-8000Hz-le-5ch-9S-5bit.wav", 9, 0.25870269, -0.31432045},
      {"sphinx/chan3.2chan.wav", 230108, 0.032192735, 2.4316301},
      {"sphinx/chan3.sph", 230108, 0.032192735, 2.4316301},
      {"sphinx/chan3.wav", 230108, 0.032192735, 2.4316301},
      // SciPy refuses its wrong block size; it is otherwise the 24-bit file above.
      {"scipy/test-8000Hz-le-3ch-5S-24bit-inconsistent.wav", 5, 0.47140453, -1.6125274},
      // FFmpeg decodes at 48 kHz and resamples, to one more sample, so only the level compares closely.
      {"lhotse/stereo.opus", 8043, 0.062910506, 0.07688828, 0.1}};
  for (const auto& expected : references) BOOST_TEST_CONTEXT(expected.name) {
      const auto found = sayso::io::read_recording(folder() / expected.name);
      const auto values = found.sound() ? std::span<const float>(found.sound()->samples)
                                        : sayso::frames_view<float>(*found.features()).values();
      double squares = 0, projection = 0;
      for (std::size_t n = 0; n < values.size(); ++n) {
        squares += std::pow(values[n], 2);
        projection += values[n] * std::cos(static_cast<double>(n));
      }
      BOOST_TEST(values.size() == expected.count);
      const double level = std::sqrt(squares / static_cast<double>(values.size()));
      BOOST_TEST(std::abs(level / expected.root_mean_square - 1) < expected.tolerance / 10);
      BOOST_TEST(std::abs(projection - expected.projection) < expected.tolerance * std::max(1.0, level));
    }
}

BOOST_AUTO_TEST_CASE(are_refused_with_the_cause, *support::needs_corpora()) {
  for (const auto& [name, cause] : std::vector<std::pair<std::string, std::string>>{
           {"44100Hz-le-1ch-4bytes-early-eof", "is truncated"},
           {"44100Hz-le-1ch-4bytes-early-eof-no-data", "No 'data' chunk"},
           {"44100Hz-le-1ch-4bytes-incomplete-chunk", "No 'data' chunk"},
           {"8000Hz-le-3ch-5S-36bit", "unimplemented format"},
           {"8000Hz-le-3ch-5S-45bit", "unimplemented format"},
           {"8000Hz-le-3ch-5S-53bit", "unimplemented format"},
           {"8000Hz-le-3ch-5S-64bit", "unimplemented format"}})
    BOOST_CHECK_EXCEPTION(sayso::io::read_recording(folder() / "scipy" / ("test-" + name + ".wav")),
                          sayso::unusable_input, support::mentions(cause));
}

BOOST_AUTO_TEST_SUITE_END()

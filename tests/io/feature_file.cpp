#include "sayso/io/feature_file.hpp"

#include <boost/test/unit_test.hpp>

#include "sayso/io/recording_file.hpp"
#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(feature_files)

using namespace sayso;
using namespace std::string_literals;
using support::because;
using support::mentions;

template <class T>
std::string packed(std::initializer_list<T> values, std::endian order = std::endian::big) {
  std::string bytes;
  for (const T value : values) {
    auto each = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order != std::endian::native) std::ranges::reverse(each);
    bytes.append(each.begin(), each.end());
  }
  return bytes;
}

/// As numpy.save writes it.
std::string npy(const std::string& type, const std::string& shape, const std::string& data,
                const std::string& fortran = "False") {
  std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }";
  header.resize(117, ' ');
  return "\x93NUMPY\x01\x00\x76\x00"s + header + '\n' + data;
}

/// Frames of 10 ms.
std::string htk(std::uint32_t frames, std::uint16_t frame_bytes, std::uint16_t kind,
                const std::string& data) {
  return packed<std::uint32_t>({frames, 100000}) + packed({frame_bytes, kind}) + data;
}

matrix<float> read(std::string bytes, const io::read_options& options = {}) {
  return *io::read_recording(io::input_file::from_bytes(std::move(bytes)), options).features();
}

const matrix<float> expected{{1, 2}, {3, 4}, {5, 6}};
const std::string floats = packed<float>({1, 2, 3, 4, 5, 6});
constexpr std::uint16_t mfcc = 6, compressed = 02000, with_checksum = 010000;

BOOST_AUTO_TEST_CASE(npy_in_any_precision_byte_order_and_layout) {
  constexpr auto little = std::endian::little;
  BOOST_CHECK(read(npy("<f4", "(3, 2)", packed<float>({1, 2, 3, 4, 5, 6}, little))) == expected);
  BOOST_CHECK(read(npy("<f8", "(3, 2)", packed<double>({1, 2, 3, 4, 5, 6}, little))) == expected);
  BOOST_CHECK(read(npy(">f8", "(3, 2)", packed<double>({1, 3, 5, 2, 4, 6}), "True")) == expected);
  BOOST_CHECK(read(npy(">f4", "(3, 2)", floats).replace(6, 4, "\x02\x00\x76\x00\x00\x00"s)) == expected);
  BOOST_TEST(read(npy(">f4", "(6,)", floats)).shape(0) == 6U);
}

BOOST_AUTO_TEST_CASE(htk_plain_compressed_and_cut) {
  BOOST_CHECK(read(htk(3, 8, mfcc, floats)) == expected);
  // x' = A x - B, with A = (2, 4) and B = (6, 1).
  const auto data = packed<float>({2, 4, 6, 1}) + packed<std::int16_t>({-4, 7, 0, 15, 4, 23});
  const auto small = htk(7, 4, mfcc | compressed | with_checksum, data + "xx");
  BOOST_CHECK(read(small) == expected);
  BOOST_CHECK(read(small, {.start_seconds = 0.01, .end_seconds = 0.02}) == (matrix<float>{{3, 4}}));
}

BOOST_AUTO_TEST_CASE(bad_files_are_refused_by_name) {
  const auto refused = [](const std::string& bytes, const auto& check) {
    BOOST_CHECK_EXCEPTION(read(bytes), unusable_input, check);
  };
  refused(npy(">i4", "(3, 2)", floats), mentions("astype('float32')"));
  refused(npy(">f4", "(1, 3, 2)", floats), mentions("has 3 axes"));
  refused(npy(">f4", "(2, 2)", floats), mentions("is damaged"));
  refused(npy(">f4", "(0, 2)", ""), because(reason::too_short));
  refused(npy(">f4", "(2, 0)", ""), because(reason::wrong_dimension));
  refused(npy(">f4", "(9223372036854775811, 2)", floats), because(reason::too_long));
  refused(npy(">f8", "(1, 1)", packed({1e300})), because(reason::not_finite));
  refused(htk(1, 4, mfcc, packed({std::nanf("")})), because(reason::not_finite));
  refused(htk(16'000'000, 8, mfcc, floats), mentions("is truncated"));
  refused(htk(30001, 4, mfcc, std::string(120004, '\0')), because(reason::too_long));
  BOOST_CHECK_EXCEPTION(read(npy(">f4", "(3, 2)", floats), {.start_seconds = 1}), unusable_input,
                        mentions("no frame rate"));
}

BOOST_AUTO_TEST_CASE(a_file_cut_anywhere_is_refused) {
  for (const auto& whole : {npy(">f4", "(3, 2)", floats), htk(3, 8, mfcc, floats)})
    for (std::size_t size = 0; size < whole.size(); ++size)
      BOOST_CHECK_THROW(read(whole.substr(0, size)), unusable_input);
}

BOOST_AUTO_TEST_SUITE_END()

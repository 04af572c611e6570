#include "sayso/io/model_file.hpp"

#include <boost/test/unit_test.hpp>
#include <map>

#include "sayso/core/feature_subset.hpp"
#include "sayso/core/fingerprint.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/scratch_folder.hpp"

BOOST_FIXTURE_TEST_SUITE(model_files, support::scratch_folder)

using namespace sayso;
using namespace std::string_literals;
using support::mentions;

struct first_policy {
  static constexpr std::string_view name = "first";
};

struct second_policy {
  static constexpr std::string_view name = "second";
};

/// Has an invariant, and no default constructor.
class ordered_pair {
 public:
  explicit ordered_pair(std::tuple<int, int> ends) : low_(std::get<0>(ends)), high_(std::get<1>(ends)) {
    require(low_ <= high_, "the ends are out of order");
  }
  [[nodiscard]] auto parameters() const { return std::tie(low_, high_); }

 private:
  int low_, high_;
};

struct everything {
  matrix<float> series;
  std::vector<double> reals;
  std::map<std::string, std::optional<ordered_pair>> pairs;
  std::variant<first_policy, feature_subset> choice;
  std::tuple<std::uint64_t, std::int64_t, reason, std::array<float, 1>, std::vector<bool>> small;

  static void fields(auto& self, auto&& visit) {
    visit("series", self.series);
    visit("reals", self.reals);
    visit("pairs", self.pairs);
    visit("choice", self.choice);
    visit("small", self.small);
  }
};

struct only_reals {
  std::vector<double> reals;
  static void fields(auto& self, auto&& visit) { visit("reals", self.reals); }
};

everything random_model(random_source& random) {
  everything model;
  model.series = support::random_series(random, random.below(5), random.below(5));
  model.reals = {random.normal(), -0.0, 5e-324, std::numeric_limits<double>::infinity()};
  for (std::size_t i = random.below(4); i > 0; --i)
    model.pairs.emplace(message("é", i), ordered_pair({-1, 70000}));
  model.pairs["none"];
  if (random.below(2) == 0) model.choice = feature_subset::all(random.below(4));
  model.small = {UINT64_MAX - random.below(2), INT64_MIN, reason::no_path,
                 std::array{static_cast<float>(random.normal())}, std::vector{true, random.below(2) == 0}};
  return model;
}

BOOST_AUTO_TEST_CASE(values_come_back_exactly) {
  random_source random(1);
  for (int round = 0; round < 200; ++round) {
    const auto model = random_model(random);
    const auto copy = io::from_bytes<everything>(io::to_bytes(model));
    BOOST_TEST(fingerprint_of(copy) == fingerprint_of(model));
    BOOST_CHECK(copy.series.shape() == model.series.shape() && copy.small == model.small);
    const double real = random.normal() * std::exp(random.uniform(-700, 700));
    BOOST_TEST(io::from_bytes<double>(io::to_bytes(real)) == real);
  }
}

BOOST_AUTO_TEST_CASE(the_bytes_are_as_documented) {
  // By hand from docs/file-formats.md and RFC 8949; the checksum is from Python's binascii.crc32.
  const auto expected =
      "\x89SAYSO\r\n\x01\0\0\0\x8c\x82\x52\x2d\x2a\0\0\0\0\0\0\0\x08\0\0\0\0\0\0\0"s +
      "\xa3\x64kind\x65world\x65model\xa1\x65reals\x83\x62\x66\x38\x00\x01\x66system\x63\x64tw"s +
      "\0\0\0\0\0\0\xf0\x3f"s;
  BOOST_TEST(io::to_bytes(only_reals{{1}}, {.kind = "world", .system = "dtw"}) == expected);
}

BOOST_AUTO_TEST_CASE(a_saved_file_is_private_described_and_not_replaced_unasked) {
  random_source random(2);
  const auto model = random_model(random);
  const auto path = root() / "a.sayso";
  io::save(path, model, {.kind = "speaker", .system = "dtw"});
  BOOST_CHECK(std::filesystem::status(path).permissions() == std::filesystem::perms{0600});
  BOOST_CHECK_EXCEPTION(io::save(path, 1.0), std::system_error, mentions("File exists"));
  const io::model_file file(path);
  BOOST_TEST(file.system() == "dtw");
  BOOST_TEST(file.get<only_reals>().reals == model.reals);
  BOOST_CHECK_EXCEPTION(file.require_kind("world"), unusable_input, mentions("holds a speaker model"));
  io::save(path, 1.0, {.replace = true});
  BOOST_TEST(io::load<double>(path) == 1.0);
}

template <class T>
void check_refused(const std::string& bytes, const std::string& cause) {
  BOOST_TEST_CONTEXT(cause) {
    BOOST_CHECK_EXCEPTION(io::from_bytes<T>(bytes), unusable_input, mentions(cause));
  }
}

BOOST_AUTO_TEST_CASE(any_cut_or_flipped_bit_is_refused) {
  random_source random(3);
  const auto whole = io::to_bytes(random_model(random));
  for (std::size_t at = 1; at < whole.size(); ++at) {
    check_refused<everything>(whole.substr(0, at), "is truncated");
    for (int bit = 0; bit < 8; ++bit) {
      auto altered = whole;
      altered[at] = static_cast<char>(altered[at] ^ (1 << bit));
      check_refused<everything>(altered, at < 8    ? "not a sayso model"
                                         : at < 12 ? "version"
                                         : at < 32 ? ""
                                                   : "checksum");
    }
  }
  check_refused<everything>(whole + '\n', "is damaged");
  check_refused<everything>(std::string(whole).replace(8, 1, "\x02"), "version 2, newer");
  check_refused<everything>(std::string(whole).replace(24, 8, 8, '\xff'), "larger than the limit");
}

BOOST_AUTO_TEST_CASE(another_type_is_refused_with_the_place) {
  check_refused<second_policy>(io::to_bytes(first_policy{}), "made with 'first', not 'second'");
  check_refused<everything>(io::to_bytes(only_reals{}), "'series' is missing");
  check_refused<std::vector<double>>(io::to_bytes(std::vector<float>{1}),
                                     "at model: its numbers are f4, not f8");
  check_refused<ordered_pair>(io::to_bytes(std::tuple(2, 1)), "out of order");
  check_refused<int>(io::to_bytes(std::uint64_t{1} << 31U), "up to 2147483647");
  check_refused<unsigned>(io::to_bytes(-1), "a count");
}

BOOST_AUTO_TEST_CASE(a_right_checksum_does_not_let_a_file_exhaust_memory_or_stack) {
  const auto with_model = [](const std::string& item) {
    return io::detail::seal("\xa3\x64kind\x60\x66system\x60\x65model" + item, std::string(8, '\0'));
  };
  const auto one_real = "\x83\x62\x66\x38\x00\x01"s;
  using reals = std::vector<double>;
  BOOST_TEST(io::from_bytes<reals>(with_model(one_real)) == reals{0});
  check_refused<reals>(with_model(std::string(100000, '\x81')), "nested more than");
  check_refused<reals>(with_model(std::string(100000, '\x7f')), "no definite length");
  check_refused<reals>(with_model("\x9a\x7f\xff\xff\xff"), "longer than the file");
  check_refused<reals>(with_model("\x83\x62\x66\x38\x01\x01"), "larger than the file");
  check_refused<std::vector<reals>>(with_model("\x82" + one_real + one_real), "larger than the file");
}

BOOST_AUTO_TEST_SUITE_END()

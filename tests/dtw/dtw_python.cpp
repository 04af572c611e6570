// Costs and paths from dtw-python 1.7.4, printed by dtw_python_values.py.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "sayso/dtw.hpp"
#include "support/warpings.hpp"

BOOST_AUTO_TEST_SUITE(dtw_against_dtw_python)

using namespace sayso;
using support::any_window;

struct reference {
  double raw;
  double normalised;
  std::string path;  ///< a letter for the frame of a, and a capital for the frame of b
};

const std::map<std::string, reference> references{
    {"symmetric1", {16.2210256, 0.386214896, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqWrWsW"}},
    {"symmetric2", {24.7277489, 0.588755927, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqWrWsW"}},
    {"asymmetric", {12.445742, 0.655039052, "aAbCcDdEeGfIgJhKiMjNkOlQmRnSoUpVqWrWsW"}},
    {"itakura", {13.0953962, 0.68923138, "aAbCcDdEeGfIgJhKiMjNkOlQmRnSoUpVqVrWsW"}},
    {"symmetric-p05", {24.7277489, 0.588755927, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqWrWsW"}},
    {"symmetric-p1", {24.8120213, 0.590762411, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqVrWsW"}},
    {"symmetric-p2", {42.8531665, 1.02031349, "aAbBcCcDdEeFeGfHgIgJhKiLiMjNkOkPlQmRmSnToUpUqVrWsW"}},
    {"asymmetric-p05", {13.6189928, 0.716789095, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqWrWsW"}},
    {"asymmetric-p1", {14.268647, 0.750981423, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqVrWsW"}},
    {"asymmetric-p2", {20.7212029, 1.09058963, "aAbBcCcDdEeFeGfHgIgJhKiLiMjNkOkPlQmRnSoTpTqUrVsW"}},
    {"euclidean", {27.1325076, 0.646012087, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqVrWsW"}},
    {"city-block", {37.8891753, 0.902123221, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToUpVqVrWsW"}},
    {"cosine", {7.44550026, 0.177273816, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRmSnToUpVqWrWsW"}},
    {"band", {41.8063695, 0.995389751, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOlPmPmQnRoRoSpTqTrTrUsVsW"}},
    {"open end", {21.4261587, 0.549388684, "aAbBbCcDdEdFeGfHfIgJhKhLiMjNkOkPlQmRnSnToTpTqTrTsT"}},
    {"subsequence", {12.3160877, 0.648215144, "aAbCcDdEeGfIgJhKiMjNkOlQmRnSoUpVqVrVsV"}},
};

matrix<float> series(std::size_t frames, double rate) {
  auto values = zero_matrix(frames, 3);
  for (std::size_t frame = 0; frame < frames; ++frame)
    for (std::size_t feature = 0; feature < 3; ++feature) {
      const auto i = static_cast<double>(frame);
      const auto k = static_cast<double>(feature);
      values(frame, feature) = static_cast<float>(std::sin(rate * i * (k + 1) + 0.01 * i * i + k));
    }
  return values;
}

void check(std::string_view name, const auto& warp) {
  const alignment found = warp.align(series(19, 0.7), series(23, 0.45));
  const reference& expected = references.at(std::string(name));
  std::string path;
  for (const auto [a, b] : found.path) path += {static_cast<char>('a' + a), static_cast<char>('A' + b)};
  BOOST_TEST_INFO_SCOPE(name);
  BOOST_TEST(found.cost.raw == expected.raw, boost::test_tools::tolerance(1e-5));
  BOOST_TEST(found.cost.normalised == expected.normalised, boost::test_tools::tolerance(1e-5));
  BOOST_TEST(path == expected.path);
}

template <class Steps>
using with_steps = dtw<squared_euclidean, warping<Steps, any_window>>;

BOOST_AUTO_TEST_CASE_TEMPLATE(step_patterns, Steps, support::shipped_patterns) {
  check(Steps::name, with_steps<Steps>{});
}

using other_distances = std::tuple<euclidean, city_block, cosine>;

BOOST_AUTO_TEST_CASE_TEMPLATE(distances, Distance, other_distances) {
  check(Distance::name, dtw<Distance>{});
}

BOOST_AUTO_TEST_CASE(windows_and_ends) {
  check("band", with_steps<symmetric2>({}, {.window = any_window(sakoe_chiba_band{4})}));
  check("open end", with_steps<symmetric2>({}, {.ends = {.b_end = relaxed_ends::any}}));
  check("subsequence", with_steps<asymmetric>({}, {.ends = subsequence}));
}

BOOST_AUTO_TEST_SUITE_END()

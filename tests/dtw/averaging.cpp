#include "sayso/dtw/averaging.hpp"

#include <boost/test/unit_test.hpp>
#include <stdexcept>
#include <vector>

#include "support/checks.hpp"
#include "support/warpings.hpp"

BOOST_AUTO_TEST_SUITE(averaging)

using namespace sayso;

// Feature 0 fixes the alignment. The second take dwells on its middle frame.
const std::vector<matrix<float>> takes{
    {{0, 1}, {100, 2}, {200, 3}}, {{0, 3}, {100, 3}, {100, 5}, {200, 1}}, {{0, 8}, {100, 6}, {200, 8}}};

BOOST_AUTO_TEST_CASE(every_take_weighs_the_same) {
  const matrix<float> expected{{0, (1 + 3 + 8) / 3.0F}, {100, (2 + 4 + 6) / 3.0F}, {200, (3 + 1 + 8) / 3.0F}};
  BOOST_TEST((average_takes(dtw{}, takes) == expected));
  BOOST_TEST((average_takes(dtw{}.with_subset(feature_subset{0}), takes) == expected));
  BOOST_TEST((average_takes(dtw{}, std::vector{takes[1]}) == takes[1]));
}

BOOST_AUTO_TEST_CASE(differences_follow_the_path) {
  BOOST_TEST(
      (aligned_differences(dtw{}, takes[0], takes[1]) == matrix<float>{{0, -2}, {0, -1}, {0, -3}, {0, 2}}));
  BOOST_TEST(aligned_differences(dtw{}, takes).shape(0) == 4U + 3 + 4);
  BOOST_TEST(aligned_differences(dtw{}, takes, 1).shape(0) == 4U + 4);
}

BOOST_AUTO_TEST_CASE(takes_that_cannot_be_aligned) {
  const dtw<squared_euclidean, warping<symmetric2, support::any_window>> rigid(
      {}, {.window = support::any_window(sakoe_chiba_band{0})});
  BOOST_CHECK_EXCEPTION(average_takes(rigid, takes), unusable_input, support::because(reason::no_path));
  BOOST_TEST(aligned_differences(rigid, takes).shape(0) == 3U);
  BOOST_CHECK_EXCEPTION(average_takes(dtw{}, std::vector<matrix<float>>{}), std::invalid_argument,
                        support::mentions("no takes"));
}

BOOST_AUTO_TEST_SUITE_END()

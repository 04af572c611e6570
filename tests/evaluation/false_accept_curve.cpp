#include "sayso/evaluation/false_accept_curve.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <vector>

#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(false_accept_thresholds)

BOOST_AUTO_TEST_CASE(an_exponential_tail_is_followed_and_continued) {
  std::vector<double> scores(10000);
  for (std::size_t i = 0; i < scores.size(); ++i)
    scores[i] = -std::log((static_cast<double>(i) + 0.5) / 10000);
  const auto curve = sayso::false_accept_curve::fit(scores);
  for (const double rate : {0.5, 0.03, 0.01, 1e-3, 1e-5})
    BOOST_TEST(curve.threshold(rate) == -std::log(rate), boost::test_tools::tolerance(0.02));
  BOOST_TEST(curve.lowest_measured_rate() >= 5e-4);
  BOOST_TEST(curve.lowest_measured_rate() < 1e-3);
}

BOOST_AUTO_TEST_CASE(tied_impostors_stay_below_the_threshold) {
  BOOST_TEST(sayso::false_accept_curve::fit(std::vector<double>(100, 3)).threshold(0.01) > 3);
}

BOOST_AUTO_TEST_CASE(impossible_requests_are_refused) {
  BOOST_CHECK_EXCEPTION(sayso::false_accept_curve::fit({1, 2}), std::invalid_argument,
                        support::mentions("not 2"));
  BOOST_CHECK_EXCEPTION((void)sayso::false_accept_curve({0, 1}).threshold(1), std::invalid_argument,
                        support::mentions("0.01 is 1%"));
}

BOOST_AUTO_TEST_SUITE_END()

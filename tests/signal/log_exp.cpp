#include "sayso/detail/log_exp.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <tuple>

#include "sayso/core/random.hpp"

BOOST_AUTO_TEST_SUITE(log_exp_tests)
using namespace sayso;
using reals = std::tuple<float, double>;

BOOST_AUTO_TEST_CASE_TEMPLATE(vector_log_and_exp_agree_with_the_standard_ones, T, reals) {
  const auto log = [](T x) { return detail::log_of(detail::batch<T>(x)).get(0); };
  const auto exp = [](T x) { return detail::exp_of(detail::batch<T>(x)).get(0); };
  random_source random(1);
  T worst = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const auto x = static_cast<T>(random.uniform(-87, 87) / (trial % 2 == 0 ? 1 : 100));
    const T y = std::exp(x);
    worst = std::max({worst, std::abs(exp(x) / y - 1), std::abs(log(y) / std::log(y) - 1)});
  }
  BOOST_TEST(worst < 4 * std::numeric_limits<T>::epsilon());
  BOOST_TEST(log(1) == 0);
  BOOST_TEST(exp(0) == 1);
  BOOST_TEST((std::isnan(log(NAN)) && std::isnan(log(INFINITY)) && std::isnan(exp(NAN))));
}

BOOST_AUTO_TEST_SUITE_END()

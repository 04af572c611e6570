#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "sayso/warping.hpp"
#include "support/checks.hpp"
#include "support/warpings.hpp"

BOOST_AUTO_TEST_SUITE(warping_policies)

using namespace sayso;
using index = std::ptrdiff_t;

static_assert(warping_policy<itakura> && warping_policy<slanted_band> &&
              warping_policy<warping<itakura, slanted_band>>);
static_assert(!warping_policy<relaxed_ends>);
static_assert(!step{{0, 0, 1}}.valid() && !step{{1, 1, 0}}.valid() && !step{{-1, 2, 1}}.valid() &&
              !step{{3, 3, 1}}.valid());

BOOST_AUTO_TEST_CASE_TEMPLATE(normalisation_follows_the_weights, Steps, support::shipped_patterns) {
  BOOST_TEST(normaliser<Steps>(5, 7) == (Steps::name.starts_with("symmetric") ? 12U : 5U));
}

void check_against(const warping_window auto& window, const auto& is_inside) {
  std::size_t wrong = 0;
  for (index n = 1; n <= 30; ++n)
    for (index m = 1; m <= 30; ++m)
      for (index i = 0; i < n; ++i) {
        const auto [begin, end] = window.allowed(i, n, m);
        for (index j = 0; j < m; ++j) wrong += (begin <= j && j < end) != is_inside(i, j, n, m) ? 1U : 0U;
      }
  BOOST_TEST(wrong == 0U);
}

BOOST_AUTO_TEST_CASE(windows_equal_their_inequalities) {
  check_against(no_window{}, [](index, index, index, index) { return true; });
  check_against(sakoe_chiba_band{3}, [](index i, index j, index, index) { return std::abs(i - j) <= 3; });
  check_against(slanted_band{0.25, 2}, [](index i, index j, index n, index m) {
    return std::abs(i * (m - 1) - j * (n - 1)) <=
           std::max<index>(2, std::min(n, m) / 4) * (std::max(n, m) - 1);
  });
  check_against(itakura_parallelogram{}, [](index i, index j, index n, index m) {
    const auto sloped = [](index x, index y) { return x <= 2 * y && y <= 2 * x; };
    return sloped(i, j) && sloped(n - 1 - i, m - 1 - j);
  });
}

BOOST_AUTO_TEST_CASE(the_narrowest_slanted_band_joins_the_corners) {
  const slanted_band band{0, 1};
  for (const index n : {1, 2, 3, 7, 48, 1000, 100'000})
    for (const index m : {1, 2, 5, 47, 999, 100'000}) {
      bool connected = true;
      index reached = 0;
      for (index i = 0; i < n; ++i) {
        const auto [begin, end] = band.allowed(i, n, m);
        connected = connected && begin <= reached && begin < std::min(end, m) && end >= reached;
        reached = end;
      }
      BOOST_TEST((connected && reached >= m), n << " x " << m);
    }
}

BOOST_AUTO_TEST_CASE(symmetry_needs_the_steps_the_window_and_the_ends) {
  BOOST_TEST(is_symmetric(slanted_band{}));
  BOOST_TEST(is_symmetric(warping<symmetric_p2>{.ends = {1, 2, 1, 2}}));
  BOOST_TEST(!is_symmetric(asymmetric{}));
  BOOST_TEST(!is_symmetric(support::any_window{}));
  BOOST_TEST(!is_symmetric(warping<>{.ends = subsequence}));
}

BOOST_AUTO_TEST_CASE(bad_settings_are_refused) {
  BOOST_CHECK_EXCEPTION(checked(slanted_band{std::nan(""), 1}), std::invalid_argument,
                        support::mentions("fraction"));
  BOOST_CHECK_EXCEPTION(checked(warping<itakura, slanted_band>{{0.1, 0}}), std::invalid_argument,
                        support::mentions("minimum_frames"));
}

BOOST_AUTO_TEST_SUITE_END()

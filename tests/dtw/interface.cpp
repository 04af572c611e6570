#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "sayso/dtw.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/dtw_oracle.hpp"
#include "support/random_series.hpp"

BOOST_AUTO_TEST_SUITE(dtw_interface)

using namespace sayso;
using boost::test_tools::tolerance;
using support::because;
using support::mentions;

struct words {
  random_source random{5};
  matrix<float> a = support::random_series(random, 21, 19);
  std::vector<matrix<float>> many;

  words() {
    for (std::size_t k = 0; k < 37; ++k)
      many.push_back(support::random_series(random, 20 + random.below(15), 19));
  }

  /// On features 0, 2 and 18, alone and in batches.
  template <class Distance>
  void check_on_subset(const Distance& distance, const Distance& on_subset) const {
    const feature_subset subset{0, 2, 18};
    const dtw<Distance> warp(distance, {}, subset);
    const auto batched = warp.distances(a, many);
    for (std::size_t k = 0; k < many.size(); k += 6) {
      const support::dtw_oracle oracle(on_subset, warping<>{}, select_features<float>(a, subset),
                                       select_features<float>(many[k], subset));
      BOOST_TEST(batched[k].raw == oracle.by_table().raw, tolerance(1e-4));
      BOOST_TEST((batched[k] == warp.distance(a, many[k])));
    }
  }
};

BOOST_AUTO_TEST_CASE(a_case_worked_by_hand) {
  // Cells (0,0) (1,1) (1,2) (2,3) cost 1, 0, 1 and 4, at weights 1, 2, 1 and 2.
  const alignment found = dtw{}.align(vector<float>{0, 5, 10}, vector<float>{1, 5, 6, 12});
  BOOST_TEST(found.cost.raw == 10);
  BOOST_TEST(found.cost.normalised == 10.0 / 7);
  BOOST_TEST((found.path == std::vector<frame_pair>{{0, 0}, {1, 1}, {1, 2}, {2, 3}}));
}

BOOST_FIXTURE_TEST_CASE(every_distance_works_on_a_subset, words) {
  check_on_subset(squared_euclidean{}, {});
  check_on_subset(euclidean{}, {});
  check_on_subset(city_block{}, {});
  check_on_subset(cosine{}, {});
  std::vector<double> weights(19);
  std::iota(weights.begin(), weights.end(), 1.0);
  check_on_subset(weighted_euclidean(weights), weighted_euclidean({1, 3, 19}));
  auto covariance = zero_matrix<double>(19, 19);
  for (std::size_t i = 0; i < 19; ++i)
    for (std::size_t j = 0; j < 19; ++j) covariance(i, j) = i == j ? weights[i] : 0.5;
  check_on_subset(mahalanobis(covariance), mahalanobis({{1, 0.5, 0.5}, {0.5, 3, 0.5}, {0.5, 0.5, 19}}));
}

BOOST_FIXTURE_TEST_CASE(a_result_does_not_depend_on_its_batch, words) {
  const dtw warp;
  const auto set = warp.pack(many);
  const auto all = warp.distances(a, set);
  BOOST_TEST((all == warp.distances(a, many)));
  BOOST_TEST((all == warp.cross_distances(std::vector(5, a), many)[4]));
  BOOST_TEST(all[7].raw == support::dtw_oracle(squared_euclidean{}, warping<>{}, a, many[7]).by_table().raw,
             tolerance(1e-5));
  for (const std::size_t count : {0U, 1U, 3U, 17U, 60U}) {
    std::vector<std::size_t> members(count);
    for (std::size_t& member : members) member = random.below(many.size());
    std::vector<warp_cost> costs(count);
    warp.distances(a, set, members, costs);
    for (std::size_t k = 0; k < count; ++k) BOOST_TEST((costs[k] == all[members[k]]));
  }
}

BOOST_FIXTURE_TEST_CASE(expressions_and_mixed_precision, words) {
  const dtw warp;
  const double plain = warp.distance(a, many[0]).raw;
  BOOST_TEST(warp.distance(a * 2.0F, many[0] * 2.0F).raw == 4 * plain);
  BOOST_TEST(warp.distance(to_matrix<double>(a), frames_view<float>(many[0])).raw == plain, tolerance(1e-5));
}

BOOST_FIXTURE_TEST_CASE(bad_series_are_named, words) {
  const dtw warp;
  const auto refused = [&](const matrix<float>& bad, reason why) {
    BOOST_CHECK_EXCEPTION((void)warp.distance(a, bad), unusable_input, because(why));
    BOOST_CHECK_EXCEPTION((void)warp.align(bad, a), unusable_input, because(why));
    BOOST_CHECK_EXCEPTION((void)warp.distances(a, std::vector{a, bad}), unusable_input, because(why));
    BOOST_CHECK_EXCEPTION((void)warp.pack(std::vector{a, bad}), unusable_input, because(why));
  };
  refused(zero_matrix(0, 19), reason::too_short);
  refused(zero_matrix(5, 18), reason::wrong_dimension);
  refused(zero_matrix(max_series_frames + 1, 19), reason::too_long);
  for (const float value : {std::nanf(""), -std::numeric_limits<float>::infinity(), 1e30F})
    for (const std::size_t where : {std::size_t{0}, a.size() - 1}) {
      matrix<float> bad = a;
      bad.data()[where] = value;
      refused(bad, reason::not_finite);
    }
  BOOST_CHECK_EXCEPTION((void)warp.with_subset(feature_subset{19}).distance(a, a), unusable_input,
                        because(reason::wrong_dimension));
  BOOST_CHECK_EXCEPTION((void)dtw(weighted_euclidean({1, 2})).distance(a, a), unusable_input,
                        because(reason::wrong_dimension));
}

BOOST_FIXTURE_TEST_CASE(misuse_is_named, words) {
  const dtw warp;
  const auto set = warp.pack(many);
  std::vector<warp_cost> one(1);
  BOOST_CHECK_EXCEPTION((void)warp.with_subset(feature_subset{}), std::invalid_argument, mentions("empty"));
  BOOST_CHECK_EXCEPTION((void)warp.with_subset(feature_subset{1}).distances(a, set), std::invalid_argument,
                        mentions("another distance or subset"));
  BOOST_CHECK_EXCEPTION((void)dtw<cosine>{}.distances(a, set), std::invalid_argument,
                        mentions("another distance or subset"));
  BOOST_CHECK_EXCEPTION(warp.distances(a, set, one), std::invalid_argument, mentions("37 series but 1"));
  BOOST_CHECK_EXCEPTION(warp.distances(a, set, std::vector<std::size_t>{37}, one), std::invalid_argument,
                        mentions("no member 37"));
  BOOST_CHECK_EXCEPTION((void)warp.distance(a, a, {.abandon_above = std::nan("")}), std::invalid_argument,
                        mentions("NaN"));
}

BOOST_AUTO_TEST_CASE(two_minutes_are_aligned_in_little_memory) {
  // b is a ramp that waits at 1,000 of its values, so exactly one path costs nothing.
  constexpr std::size_t frames = 12'000;
  const auto value_at = [](std::size_t j) { return j - j / 13; };
  auto a = zero_vector(frames);
  auto b = zero_vector(frames + 999);
  std::iota(a.begin(), a.end(), 0.0F);
  for (std::size_t j = 0; j < b.size(); ++j) b(j) = static_cast<float>(value_at(j));
  workspace scratch;
  const alignment found = dtw{}.align(a, b, {.scratch = &scratch});
  BOOST_TEST(found.cost.raw == 0);
  BOOST_TEST(found.path.size() == b.size());
  BOOST_TEST(std::ranges::all_of(found.path, [&](frame_pair cell) { return cell.a == value_at(cell.b); }));
  const auto& used = scratch.get<detail::warp::buffers<float>>().path;
  BOOST_TEST((used.memory.capacity() + used.segment_edges.capacity()) * sizeof(float) < 25'000'000U);
}

#ifdef SAYSO_COUNTS_ALLOCATIONS
BOOST_FIXTURE_TEST_CASE(a_warm_workspace_allocates_nothing, words) {
  const dtw<cosine> warp({}, {}, feature_subset{1, 5, 7});
  const auto set = warp.pack(many);
  const std::vector<std::size_t> members{3, 30};
  std::vector<warp_cost> costs(many.size());
  alignment path;
  workspace scratch;
  const auto everything = [&] {
    costs[0] = warp.distance(a, many[0], {.scratch = &scratch});
    warp.align(a, many[1], path, {.scratch = &scratch});
    warp.distances(a, many, costs, {.scratch = &scratch});
    warp.distances(a, set, costs, {.scratch = &scratch});
    warp.distances(a, set, members, std::span(costs).first(2), {.scratch = &scratch});
  };
  BOOST_TEST(support::allocations_in(everything) > 0U);
  BOOST_TEST(support::allocations_in(everything) == 0U);
}
#endif

BOOST_AUTO_TEST_SUITE_END()

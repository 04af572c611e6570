#include <map>
#include <tuple>
#include <utility>

#include "dtw_calls.hpp"
#include "support/warpings.hpp"

using namespace sayso;

namespace {

struct written_by_a_user {
  static constexpr std::string_view name = "user";

  static auto term(auto b, auto a) { return (b - a) * (b - a); }
};

/// The learnt distances of _policies.py, made once for each width, as a user would.
const std::pair<weighted_euclidean, mahalanobis>& learnt_distances(std::size_t features) {
  static std::map<std::size_t, std::pair<weighted_euclidean, mahalanobis>> made;
  if (made.contains(features)) return made[features];
  std::vector<double> weights(features);
  auto covariance = zero_matrix<double>(features, features);
  for (std::size_t i = 0; i < features; ++i) {
    weights[i] = static_cast<double>(i + 1);
    for (std::size_t j = 0; j < features; ++j) covariance(i, j) = i == j ? weights[i] : 0.5;
  }
  return made[features] = {weighted_euclidean(weights), mahalanobis(covariance)};
}

template <std::floating_point T>
double warp_with(std::string_view name, std::string_view mode, const series_lists<T>& lists, double* raw) {
  const auto with_distance = [&]<class D>(const D& distance) {
    if (name == D::name) lists.warp(dtw<D, symmetric1>(distance), mode, raw);
  };
  const auto with_warping = [&]<class W>(std::string_view called, const W& rule) {
    if (name == called) lists.warp(dtw<squared_euclidean, W>({}, rule), mode, raw);
  };
  const auto& [weighted, whitened] = learnt_distances(lists.firsts.front().features());
  with_distance(weighted);
  with_distance(whitened);
  std::apply([&](const auto&... each) { (with_distance(each), ...); },
             std::tuple{squared_euclidean{}, written_by_a_user{}, euclidean{}, city_block{}, cosine{}});
  std::apply([&](auto... each) { (with_warping(each.name, each), ...); }, support::shipped_patterns{});
  for (const std::size_t radius : {5U, 20U, 80U})
    with_warping(message(sakoe_chiba_band::name, '{', radius, '}'),
                 warping<symmetric1, sakoe_chiba_band>{{radius}});
  with_warping(slanted_band::name, warping<symmetric1, slanted_band>{});
  with_warping(itakura_parallelogram::name, warping<symmetric1, itakura_parallelogram>{});
  with_warping("subsequence", warping<symmetric1>{.ends = subsequence});
  return 0;
}

}  // namespace

SAYSO_EXPORT warp(const char* variant, const char* mode, const void* frames, std::size_t value_bytes,
                  const std::size_t* lengths, std::size_t first_count, std::size_t count,
                  std::size_t features, double* raw) {
  return value_bytes == sizeof(double)
             ? warp_with(variant, mode, series_lists<double>(frames, lengths, first_count, count, features),
                         raw)
             : warp_with(variant, mode, series_lists<float>(frames, lengths, first_count, count, features),
                         raw);
}

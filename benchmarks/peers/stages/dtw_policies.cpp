#include <tuple>

#include "dtw_calls.hpp"
#include "support/warpings.hpp"

using namespace sayso;

namespace {

struct written_by_a_user {
  static constexpr std::string_view name = "user";

  static auto term(auto b, auto a) { return (b - a) * (b - a); }
};

}  // namespace

/// The weights and the covariance are those of dtw_policies.py.
SAYSO_EXPORT warp(const char* variant, const char* mode, const void* frames, const std::size_t* lengths,
                  std::size_t first_count, std::size_t count, std::size_t features, double* raw) {
  const std::string_view name = variant;
  const series_lists<float> lists(frames, lengths, first_count, count, features);
  const auto with_distance = [&]<class D>(const D& distance) {
    if (name == D::name) lists.warp(dtw<D, symmetric1>(distance), mode, raw);
  };
  const auto with_warping = [&]<class W>(std::string_view called, const W& rule) {
    if (name == called) lists.warp(dtw<squared_euclidean, W>({}, rule), mode, raw);
  };

  std::vector<double> weights(features);
  auto covariance = zero_matrix<double>(features, features);
  for (std::size_t i = 0; i < features; ++i) {
    weights[i] = static_cast<double>(i + 1);
    for (std::size_t j = 0; j < features; ++j) covariance(i, j) = i == j ? weights[i] : 0.5;
  }
  std::apply([&](const auto&... each) { (with_distance(each), ...); },
             std::tuple{squared_euclidean{}, written_by_a_user{}, euclidean{}, city_block{}, cosine{},
                        weighted_euclidean(weights), mahalanobis(covariance)});
  std::apply([&](auto... each) { (with_warping(each.name, each), ...); }, support::shipped_patterns{});
  for (const std::size_t radius : {5U, 20U, 80U})
    with_warping(message("band ", radius), warping<symmetric1, sakoe_chiba_band>{{radius}});
  with_warping("slanted band", warping<symmetric1, slanted_band>{});
  with_warping("parallelogram", warping<symmetric1, itakura_parallelogram>{});
  with_warping("subsequence", warping<symmetric1>{.ends = subsequence});
  return 0;
}

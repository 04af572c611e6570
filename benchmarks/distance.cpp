// Every shipped distance, and one as a user would write it.
#include <benchmark/benchmark.h>

#include <string_view>

#include "sayso/dtw.hpp"
#include "support/dtw_work.hpp"

namespace {

using namespace sayso;

struct written_by_a_user {
  static constexpr std::string_view name = "user-squared-euclidean";

  static auto term(auto b, auto a) { return (b - a) * (b - a); }
};

template <class... Distance>
void add_distances() {
  random_source random(2);
  const auto differences = support::random_series(random, 200, support::dtw_size{}.features);
  const auto add = [&]<class D>(D distance) {
    if constexpr (learnt_distance<D>) distance = D::fit(differences);
    support::add_dtw_benchmarks(message("distance/", D::name), dtw<D>(distance));
  };
  (add(Distance{}), ...);
}

[[maybe_unused]] const bool registered = [] {
  add_distances<squared_euclidean, written_by_a_user, weighted_euclidean, euclidean, city_block, cosine,
                unit_cosine, mahalanobis>();
  return true;
}();

}  // namespace

// Every shipped step pattern and window, and subsequence matching.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <string>
#include <tuple>

#include "sayso/dtw.hpp"
#include "support/dtw_work.hpp"
#include "support/warpings.hpp"

namespace {

using namespace sayso;

template <class Warping>
void add(const std::string& name, const Warping& rule) {
  support::add_dtw_benchmarks("warping/" + name, dtw<squared_euclidean, Warping>({}, rule));
}

[[maybe_unused]] const bool registered = [] {
  const auto add_defaults = [](auto... rule) { (add(std::string(rule.name), rule), ...); };
  std::apply(add_defaults, support::shipped_patterns{});
  add_defaults(slanted_band{}, itakura_parallelogram{});
  for (const std::size_t radius : {5U, 20U, 80U})
    add(message(sakoe_chiba_band::name, ':', radius), sakoe_chiba_band{radius});
  add("subsequence", warping<asymmetric>{.ends = subsequence});
  return true;
}();

}  // namespace

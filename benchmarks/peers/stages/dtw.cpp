#include "dtw_calls.hpp"
#include "support/dtw_yardsticks.hpp"

using sayso::dtw;

/// symmetric1 is the one pattern that every peer has.
SAYSO_EXPORT warp(const char* variant, const char* mode, const void* frames, std::size_t value_bytes,
                  const std::size_t* lengths, std::size_t first_count, std::size_t count,
                  std::size_t features, double* raw) {
  const std::string_view name = variant;
  const dtw<sayso::squared_euclidean, sayso::symmetric1> common;
  if (value_bytes == sizeof(double))
    return series_lists<double>(frames, lengths, first_count, count, features).warp(common, mode, raw);
  const series_lists<float> lists(frames, lengths, first_count, count, features);
  if (name == "symmetric1") return lists.warp(common, mode, raw);
  if (name == "symmetric2") return lists.warp(dtw{}, mode, raw);

  sayso::workspace scratch;
  sayso::alignment found;
  for (const auto a : lists.firsts)
    for (const auto b : lists.seconds)
      if (name == "path") {
        common.align(a, b, found, {.scratch = &scratch});
        *raw++ = found.cost.raw;
      } else {
        *raw++ = support::plain_dtw(a.data(), b.data(), a.frames(), b.frames(), features);
      }
  return 0;
}

SAYSO_EXPORT subtract_and_fma(std::size_t terms, double step) {
  return support::subtract_and_fma(terms, static_cast<float>(step));
}

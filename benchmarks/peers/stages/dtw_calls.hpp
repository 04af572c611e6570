// Our side of the DTW stages.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "export.hpp"
#include "sayso/dtw.hpp"

/// As _dtw.py passes them: the frames of all series, end to end, and the length of each.
template <class T>
struct series_lists {
  std::vector<sayso::frames_view<T>> firsts;
  std::vector<sayso::frames_view<T>> seconds;

  series_lists(const void* frames, const std::size_t* lengths, std::size_t first_count, std::size_t count,
               std::size_t features) {
    const auto* values = static_cast<const T*>(frames);
    for (std::size_t k = 0; k < count; values += lengths[k++] * features)
      (k < first_count ? firsts : seconds).emplace_back(values, lengths[k], features);
  }

  /// The raw cost of every first against every second: as a "batch", packing included; as "ranges", packed
  /// anew for each first; or as "pairs".
  double warp(const auto& aligner, std::string_view mode, double* raw) const {
    sayso::workspace scratch;
    const sayso::dtw_options options{.scratch = &scratch};
    std::vector<sayso::warp_cost> costs(seconds.size());
    const auto set = mode == "batch" && firsts.size() > 1 ? aligner.pack(seconds) : sayso::series_set<T>{};
    for (const auto first : firsts) {
      if (!set.empty())
        aligner.distances(first, set, costs, options);
      else if (mode != "pairs")
        aligner.distances(first, seconds, costs, options);
      else
        for (std::size_t k = 0; k < seconds.size(); ++k)
          costs[k] = aligner.distance(first, seconds[k], options);
      for (const auto& cost : costs) *raw++ = cost.raw;
    }
    return 0;
  }
};

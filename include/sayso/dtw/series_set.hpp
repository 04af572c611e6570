#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "sayso/core/frozen.hpp"
#include "sayso/dtw/kernel/packing.hpp"
#include "sayso/dtw/series.hpp"

namespace sayso {

namespace detail::warp {

/// Positions in `many`, longest first, so that the series that share a batch are about as long as each other,
/// and any that are left over are the cheapest.
template <series_range Many>
void order_by_length(const Many& many, std::vector<std::uint64_t>& order) {
  order.clear();
  for (const auto& series : many)
    order.push_back((max_series_frames - std::min(frames_in(series), max_series_frames)) << 32U |
                    order.size());
  std::sort(order.begin(), order.end());
  for (std::uint64_t& key : order) key &= 0xffffffffU;
}

template <class T>
struct packed_series {
  packed_series() = default;

  template <class Distance, series_range Many>
  packed_series(const preparation<Distance>& prepare, std::uint64_t packed_for, const Many& many)
      : fingerprint(packed_for),
        series(std::size(many)),
        rank(series.size()),
        groups((series.size() + lanes<T> - 1) / lanes<T>),
        storage(series.size() + groups.size()) {
    std::vector<std::uint64_t> order;
    order_by_length(many, order);
    for (std::size_t k = 0; k < series.size(); ++k) {
      const auto held = frames_of<T>(std::ranges::begin(many)[static_cast<std::ptrdiff_t>(order[k])]);
      const frames_view<T> given(held);
      if (k == 0) features = given.features();
      require_same_width(features, given.features());
      rank[order[k]] = k;
      series[k] = prepare.copy(given, storage[k]);
    }
    for (std::size_t k = 0, first = 0; k < groups.size(); ++k, first += lanes<T>)
      groups[k] = pack_series<T>({&series[first], std::min(lanes<T>, series.size() - first)},
                                 storage[series.size() + k]);
  }

  std::size_t features = 0;            ///< before any subset is taken
  std::uint64_t fingerprint = 0;       ///< of the distance and the subset
  std::vector<frames_view<T>> series;  ///< prepared, longest first
  std::vector<std::size_t> rank;       ///< where in `series` each member is
  std::vector<lane_group<T>> groups;   ///< consecutive runs of `series`
  std::vector<aligned_vector<T>> storage;
};

}  // namespace detail::warp

/// Series that `dtw::pack` has prepared and laid out for the vector kernel, to be compared again and again.
/// It serves any `dtw` with the same distance and subset. Copies share the data, which never changes.
template <std::floating_point T = float>
class series_set {
 public:
  using value_type = T;

  series_set() = default;

  template <class Distance, series_range Many>
  series_set(const detail::warp::preparation<Distance>& prepare, std::uint64_t fingerprint, const Many& many)
      : packed_(std::in_place, prepare, fingerprint, many) {}

  [[nodiscard]] std::size_t size() const { return packed_->series.size(); }
  [[nodiscard]] bool empty() const { return size() == 0; }

  [[nodiscard]] std::size_t frames(std::size_t member) const {
    return packed_->series[rank_of(member)].frames();
  }

  /// For the kernels.
  [[nodiscard]] const detail::warp::packed_series<T>& packed() const { return *packed_; }
  [[nodiscard]] std::size_t rank_of(std::size_t member) const {
    require(member < size(), "there is no member ", member, " in a set of ", size(), " series");
    return packed_->rank[member];
  }

 private:
  frozen<detail::warp::packed_series<T>> packed_;
};

}  // namespace sayso

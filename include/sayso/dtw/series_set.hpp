#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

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
  std::size_t features = 0;            ///< before any subset is taken
  std::uint64_t preparation = 0;       ///< the fingerprint of the distance and the subset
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
  series_set(const detail::warp::preparation<Distance>& prepare, std::uint64_t fingerprint,
             const Many& many) {
    constexpr std::size_t lanes = detail::lanes<T>;
    auto packed = std::make_shared<detail::warp::packed_series<T>>();
    std::vector<std::uint64_t> order;
    detail::warp::order_by_length(many, order);
    packed->preparation = fingerprint;
    packed->rank.resize(order.size());
    packed->storage.resize(order.size() + (order.size() + lanes - 1) / lanes);
    auto buffer = packed->storage.begin();
    for (const std::uint64_t member : order) {
      const auto held =
          detail::warp::frames_of<T>(std::ranges::begin(many)[static_cast<std::ptrdiff_t>(member)]);
      const frames_view<T> series(held);
      if (packed->series.empty()) packed->features = series.features();
      detail::warp::require_same_width(packed->features, series.features());
      packed->rank[member] = packed->series.size();
      packed->series.push_back(prepare.copy(series, *buffer++));
    }
    for (std::size_t first = 0; first < order.size(); first += lanes)
      packed->groups.push_back(detail::warp::pack_series<T>(
          {&packed->series[first], std::min(lanes, order.size() - first)}, *buffer++));
    packed_ = std::move(packed);
  }

  [[nodiscard]] std::size_t size() const { return packed_ ? packed_->series.size() : 0; }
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
  std::shared_ptr<const detail::warp::packed_series<T>> packed_;
};

}  // namespace sayso

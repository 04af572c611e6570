// Dynamic time warping of any multivariate series.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "sayso/core/execution.hpp"
#include "sayso/core/fingerprint.hpp"
#include "sayso/core/workspace.hpp"
#include "sayso/distance/plain.hpp"
#include "sayso/dtw/kernel/distance.hpp"
#include "sayso/dtw/kernel/path.hpp"
#include "sayso/dtw/result.hpp"
#include "sayso/dtw/series_set.hpp"
#include "sayso/warping/policy.hpp"

namespace sayso {

struct dtw_options {
  /// Memory to reuse. Once it is warm, a call that is given its output allocates nothing.
  workspace* scratch = nullptr;
  /// A pair whose normalised cost is above this is given up as early as possible, and reported as abandoned.
  double abandon_above = std::numeric_limits<double>::infinity();
};

namespace detail::warp {

template <class T>
struct buffers {
  aligned_vector<T> a;
  std::array<aligned_vector<T>, lanes<T>> members;
  aligned_vector<T> packed;
  std::vector<std::uint64_t> order;
  std::vector<warp_cost> by_rank;
  std::vector<std::size_t> wanted;
  sweep_buffers<T> sweep;
  path_buffers<T> path;
};

/// The caller's buffers, or ones that last for this call.
template <class T>
class call_buffers {
 public:
  explicit call_buffers(const dtw_options& options)
      : in_use_(options.scratch != nullptr ? &options.scratch->get<buffers<T>>() : &own_.get<buffers<T>>()) {
    require(!std::isnan(options.abandon_above), "abandon_above is NaN");
  }

  buffers<T>& operator*() const { return *in_use_; }
  buffers<T>* operator->() const { return in_use_; }

 private:
  workspace own_;
  buffers<T>* in_use_;
};

}  // namespace detail::warp

/// Immutable, so one object serves any number of threads. A pair's result is the same to the last bit from
/// every member, whatever else is in the batch. A series that is empty, too long, not finite or of the wrong
/// width throws `unusable_input`.
template <distance_policy Distance = squared_euclidean, warping_policy Warping = symmetric2>
class dtw {
 public:
  using distance_type = Distance;
  using warping_type = Warping;

  struct settings {
    Distance distance{};
    Warping warping{};
    std::optional<feature_subset> subset{};

    static void fields(auto& self, auto&& visit) {
      visit("distance", self.distance);
      visit("warping", self.warping);
      visit("subset", self.subset);
    }
  };

  dtw() : dtw(Distance{}) {}
  explicit dtw(const Distance& distance, const Warping& warping = {},
               const std::optional<feature_subset>& subset = {})
      : prepare_(distance, subset),
        warping_(checked(warping)),
        fingerprint_(fingerprint_of(prepare_.subset(), fingerprint_of(distance))) {}
  explicit dtw(const settings& all) : dtw(all.distance, all.warping, all.subset) {}

  [[nodiscard]] const Distance& frame_distance() const { return prepare_.whole(); }
  [[nodiscard]] const Warping& warping_rule() const { return warping_; }
  [[nodiscard]] const std::optional<feature_subset>& subset() const { return prepare_.subset(); }
  [[nodiscard]] settings parameters() const { return {frame_distance(), warping_, subset()}; }

  [[nodiscard]] dtw with_subset(const std::optional<feature_subset>& features) const {
    return dtw(frame_distance(), warping_, features);
  }

  /// The cost of the best path, in memory linear in the lengths.
  template <time_series A, time_series B>
  [[nodiscard]] warp_cost distance(const A& a, const B& b, const dtw_options& options = {}) const {
    using T = precision_of<A, B>;
    return warp_pair<T>(detail::warp::frames_of<T>(a), detail::warp::frames_of<T>(b), options);
  }

  /// The best path and its cost. Memory grows as m sqrt(n): about 20 MB for 12,000 x 12,000 frames.
  template <time_series A, time_series B>
  [[nodiscard]] alignment align(const A& a, const B& b, const dtw_options& options = {}) const {
    alignment result;
    align(a, b, result, options);
    return result;
  }

  template <time_series A, time_series B>
  void align(const A& a, const B& b, std::same_as<alignment> auto& result,
             const dtw_options& options = {}) const {
    using T = precision_of<A, B>;
    align_pair<T>(detail::warp::frames_of<T>(a), detail::warp::frames_of<T>(b), result, options);
  }

  /// Prepares series once, to be the second of many pairs.
  template <series_range Many>
  [[nodiscard]] series_set<precision_of_range<Many>> pack(const Many& many) const {
    return {prepare_, fingerprint_, many};
  }

  /// a against each of `many`, which is a range of series or a `series_set`. Their precision is used.
  template <time_series A, class Many>
  [[nodiscard]] std::vector<warp_cost> distances(const A& a, const Many& many,
                                                 const dtw_options& options = {}) const {
    std::vector<warp_cost> costs(std::size(many));
    distances(a, many, std::span<warp_cost>(costs.data(), costs.size()), options);
    return costs;
  }

  template <time_series A, series_range Many, std::convertible_to<std::span<warp_cost>> Costs>
  void distances(const A& a, const Many& many, Costs&& costs, const dtw_options& options = {}) const {
    using T = precision_of_range<Many>;
    warp_range<T>(detail::warp::frames_of<T>(a), many, costs, options);
  }

  template <time_series A, class T, std::convertible_to<std::span<warp_cost>> Costs>
  void distances(const A& a, const series_set<T>& set, Costs&& costs, const dtw_options& options = {}) const {
    warp_set<T>(detail::warp::frames_of<T>(a), set, nullptr, costs, options);
  }

  /// costs[k] is a against member `members[k]` of the set.
  template <time_series A, class T, std::convertible_to<std::span<warp_cost>> Costs>
  void distances(const A& a, const series_set<T>& set, std::span<const std::size_t> members, Costs&& costs,
                 const dtw_options& options = {}) const {
    warp_set<T>(detail::warp::frames_of<T>(a), set, &members, costs, options);
  }

  /// result[i][j] is firsts[i] against member j of `seconds`, a range of series or a `series_set`.
  template <series_range Firsts, class Seconds>
  [[nodiscard]] std::vector<std::vector<warp_cost>> cross_distances(const Firsts& firsts,
                                                                    const Seconds& seconds,
                                                                    const execution& context = {}) const {
    if constexpr (series_range<Seconds>) {
      return cross_distances(firsts, pack(seconds), context);
    } else {
      constexpr std::size_t rows_a_task = 4;  // which share a workspace
      std::vector<std::vector<warp_cost>> costs(std::size(firsts));
      context.for_each("warping", (costs.size() + rows_a_task - 1) / rows_a_task, [&](std::size_t task) {
        workspace scratch;
        for (std::size_t i = task * rows_a_task; i < std::min((task + 1) * rows_a_task, costs.size()); ++i)
          costs[i] = distances(std::ranges::begin(firsts)[static_cast<std::ptrdiff_t>(i)], seconds,
                               {.scratch = &scratch});
      });
      return costs;
    }
  }

 private:
  template <class T>
  using buffers = detail::warp::buffers<T>;

  template <class T>
  warp_cost warp_pair(frames_view<T> a, frames_view<T> b, const dtw_options& options) const {
    const detail::warp::call_buffers<T> memory(options);
    detail::warp::require_same_width(a.features(), b.features());
    const frames_view<T> first = prepare_(a, memory->a);
    return warp_one(first, prepare_(b, memory->members[0]), options.abandon_above, *memory);
  }

  template <class T>
  void align_pair(frames_view<T> a, frames_view<T> b, alignment& result, const dtw_options& options) const {
    const detail::warp::call_buffers<T> memory(options);
    detail::warp::require_same_width(a.features(), b.features());
    const frames_view<T> first = prepare_(a, memory->a);
    const T* const second = detail::warp::pack_frames(prepare_(b, memory->members[0]), memory->packed);
    const auto rule = as_warping(warping_);
    detail::warp::path_finder(prepare_.distance(), rule, first, second,
                              static_cast<std::ptrdiff_t>(b.frames()), memory->path)
        .find(options.abandon_above, result);
  }

  template <class T>
  warp_cost warp_one(frames_view<T> a, frames_view<T> b, double bound, buffers<T>& memory) const {
    using namespace detail::warp;
    return within(
        best_ends<one_pair<T>>(prepare_.distance(), as_warping(warping_), a, pack_frames(b, memory.packed),
                               {static_cast<std::ptrdiff_t>(b.frames())}, bound, memory.sweep)[0]
            .cost,
        bound);
  }

  template <class T>
  void warp_group(frames_view<T> a, const detail::warp::lane_group<T>& group, double bound,
                  buffers<T>& memory, std::span<warp_cost> costs) const {
    using namespace detail::warp;
    const auto ends = best_ends<pair_per_lane<T>>(prepare_.distance(), as_warping(warping_), a, group.values,
                                                  group.frames, bound, memory.sweep);
    for (std::size_t lane = 0; lane < costs.size(); ++lane) costs[lane] = within(ends[lane].cost, bound);
  }

  /// Whether a batch of `columns` columns is quicker than pairs with `frames` columns in all, one at a time.
  /// A cell costs about one cycle a feature and batch, and the recurrence 3 a batch or 2 a single cell.
  template <class T>
  static bool batch_pays(std::size_t frames, std::size_t columns, std::size_t features) {
    return columns * (features + 3) * detail::lanes<T> < frames * (features + 2 * detail::lanes<T>);
  }

  template <class T, class Many>
  void warp_range(frames_view<T> a, const Many& many, std::span<warp_cost> costs,
                  const dtw_options& options) const {
    constexpr std::size_t lanes = detail::lanes<T>;
    require(costs.size() == std::size(many), "there are ", std::size(many), " series but ", costs.size(),
            " costs");
    const detail::warp::call_buffers<T> memory(options);
    const frames_view<T> first = prepare_(a, memory->a);
    detail::warp::order_by_length(many, memory->order);
    for (std::size_t done = 0; done < costs.size(); done += lanes) {
      const auto members = std::span(memory->order).subspan(done, std::min(lanes, costs.size() - done));
      std::array<frames_view<T>, lanes> seconds;
      std::size_t frames = 0;
      for (std::size_t lane = 0; lane < members.size(); ++lane) {
        const auto held =
            detail::warp::frames_of<T>(std::ranges::begin(many)[static_cast<std::ptrdiff_t>(members[lane])]);
        detail::warp::require_same_width(a.features(), frames_view<T>(held).features());
        if constexpr (std::same_as<decltype(held), const frames_view<T>>)
          seconds[lane] = prepare_(held, memory->members[lane]);
        else
          seconds[lane] = prepare_.copy(frames_view<T>(held), memory->members[lane]);
        frames += seconds[lane].frames();
      }
      std::array<warp_cost, lanes> found;
      if (batch_pays<T>(frames, seconds[0].frames(), first.features()))
        warp_group<T>(first, detail::warp::pack_series<T>({seconds.data(), members.size()}, memory->packed),
                      options.abandon_above, *memory, found);
      else
        for (std::size_t lane = 0; lane < members.size(); ++lane)
          found[lane] = warp_one(first, seconds[lane], options.abandon_above, *memory);
      for (std::size_t lane = 0; lane < members.size(); ++lane) costs[members[lane]] = found[lane];
    }
  }

  template <class T>
  void warp_set(frames_view<T> a, const series_set<T>& set, const std::span<const std::size_t>* members,
                std::span<warp_cost> costs, const dtw_options& options) const {
    constexpr std::size_t lanes = detail::lanes<T>;
    const std::size_t count = members ? members->size() : set.size();
    require(costs.size() == count, "there are ", count, " series but ", costs.size(), " costs");
    const auto rank = [&](std::size_t k) { return set.rank_of(members ? (*members)[k] : k); };
    const detail::warp::call_buffers<T> memory(options);
    const frames_view<T> first = prepare_(a, memory->a);
    memory->wanted.assign(set.size(), 0);
    for (std::size_t k = 0; k < count; ++k) memory->wanted[rank(k)] = 1;
    if (count == 0) return;

    const auto& packed = set.packed();
    require(packed.fingerprint == fingerprint_, "the set was packed for another distance or subset");
    detail::warp::require_same_width(a.features(), packed.features);
    memory->by_rank.resize(set.size());
    for (std::size_t begin = 0; begin < set.size(); begin += lanes) {
      const std::size_t end = std::min(begin + lanes, set.size());
      std::size_t frames = 0;
      for (std::size_t k = begin; k < end; ++k) frames += memory->wanted[k] * packed.series[k].frames();
      if (batch_pays<T>(frames, packed.series[begin].frames(), first.features()))
        warp_group(first, packed.groups[begin / lanes], options.abandon_above, *memory,
                   {&memory->by_rank[begin], end - begin});
      else
        for (std::size_t k = begin; k < end; ++k)
          if (memory->wanted[k] != 0)
            memory->by_rank[k] = warp_one(first, packed.series[k], options.abandon_above, *memory);
    }
    for (std::size_t k = 0; k < count; ++k) costs[k] = memory->by_rank[rank(k)];
  }

  detail::warp::preparation<Distance> prepare_;
  Warping warping_;
  std::uint64_t fingerprint_;
};

}  // namespace sayso

// Many feature subsets that differ by one feature, for one group of pairs. What the subsets share is summed
// once a strip, and each adds its last term inside its own recurrence. Nothing is ever subtracted.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "sayso/distance/policy.hpp"
#include "sayso/dtw/kernel/distance.hpp"
#include "sayso/dtw/kernel/packing.hpp"

namespace sayso::detail::warp {

/// Values as [feature][frame][width], with `margin` frames of zeros about each feature.
template <class T>
class by_feature {
 public:
  by_feature() = default;

  /// From [frame][feature][width].
  by_feature(const T* values, index frames, index features, index width)
      : stride_(frames + margin),
        width_(width),
        values_(static_cast<std::size_t>((features * stride_ + margin) * width)) {
    for (index frame = 0; frame < frames; ++frame)
      for (index feature = 0; feature < features; ++feature, values += width)
        std::copy_n(values, width, values_.data() + offset(feature, frame));
  }

  [[nodiscard]] index frames() const { return stride_ - margin; }
  /// From one feature's values to the next one's.
  [[nodiscard]] index feature_stride() const { return stride_ * width_; }
  [[nodiscard]] const T* at(std::size_t feature, index frame) const {
    return values_.data() + offset(static_cast<index>(feature), frame);
  }

 private:
  [[nodiscard]] index offset(index feature, index frame) const {
    return (feature * stride_ + margin + frame) * width_;
  }

  index stride_ = 0;
  index width_ = 0;
  aligned_vector<T> values_;
};

/// A block's costs and one more feature's term.
template <class Distance, class T, index RowsAbove>
struct costs_with_term {
  static constexpr index rows_abreast = 1;

  const Distance* distance;
  block_costs<pair_per_lane<T>> shared;
  std::array<T, block_rows> a;
  const T* b;

  static void move_to(index /*iteration*/) {}
  batch<T> operator()(index row, index column) const {
    return shared(row, column) + distance->term(batch<T>::load_aligned(b + column * lane_count<T>),
                                                batch<T>(a.data()[row + RowsAbove]));
  }
};

template <class T, class Distance, class Steps, class Window>
class shared_cost_sweeps {
  using cell = pair_per_lane<T>;
  using block = block_costs<cell>;
  using pass_type = sweep<cell, Steps>;
  using features = std::span<const std::size_t>;
  static constexpr index above = reach<Steps>::cost_rows;

 public:
  shared_cost_sweeps(const Distance& distance, const warping<Steps, Window>& rule, const by_feature<T>& a,
                     const by_feature<T>& b, const std::array<index, lanes<T>>& b_frames,
                     sweep_buffers<T>& buffers)
      : distance_(distance),
        window_(rule.window),
        a_(a),
        b_(b),
        buffers_(buffers),
        shape_(a.frames(), b_frames, rule.ends) {}

  /// One finished sweep a candidate, on `common` and that candidate; or, if `removing`, on `common` and all
  /// the other candidates.
  const std::vector<pass_type>& run(features common, features candidates, bool removing) {
    const index edge_size = pass_type::edge_size(shape_.widest());
    const auto depth = static_cast<index>(removing ? std::bit_width(candidates.size()) + 1 : 1);
    T* const edges = at_least(buffers_.edge, std::ssize(candidates) * edge_size);
    const index block_size = shape_.block_size(shape_.widest());
    T* const blocks = at_least(buffers_.costs, depth * block_size);
    at_least(buffers_.kept, pass_type::kept_size(shape_.widest()));
    passes_.reserve(candidates.size());
    for (index k = 0; k < std::ssize(candidates); ++k) passes_.emplace_back(shape_, edges + k * edge_size);

    for (index top = 0; top < shape_.rows(); top += reach<Steps>::strip_rows) {
      place_ = shape_.enter(window_, top);
      if (removing) {
        for (index level = 1; level < depth; ++level)
          shape_.mask_margins(shape_.block_in(blocks + level * block_size, place_), place_);
        leave_each_out({}, common, candidates, passes_.data(), blocks);
      } else {
        const block shared = masked_sum({}, common, blocks);
        for (std::size_t k = 0; k < candidates.size(); ++k) advance(passes_[k], shared, candidates[k]);
      }
    }
    return passes_;
  }

 private:
  /// Each half of the candidates needs all of the other half, so K candidates take K log K terms, not K^2.
  void leave_each_out(const block& sum, features pending, features candidates, pass_type* passes,
                      T* storage) {
    if (candidates.size() == 1)
      return advance(*passes, masked_sum(sum, pending.first(pending.size() - 1), storage), pending.back());
    const block shared = masked_sum(sum, pending, storage);
    const std::size_t half = candidates.size() / 2;
    storage += shape_.block_size(shape_.widest());
    leave_each_out(shared, candidates.subspan(half), candidates.first(half), passes, storage);
    leave_each_out(shared, candidates.first(half), candidates.subspan(half), passes + half, storage);
  }

  /// Only the first sum of a strip is masked: what is infinite in it stays so as terms are added.
  block masked_sum(const block& sum, features terms, T* storage) const {
    const block result = add_terms(sum, terms, storage);
    if (sum.origin == nullptr) shape_.mask(result, place_);
    return result;
  }

  /// `sum`, or zero if it is empty, plus those features' terms.
  [[gnu::flatten, gnu::noinline]] block add_terms(const block sum, features terms, T* storage) const {
    if (terms.empty() && sum.origin != nullptr) return sum;
    const block result = shape_.block_in(storage, place_);
    // In locals, since a vector's store may alias any member.
    const T* const a = a_.at(0, place_.top - above);
    const T* b = b_.at(0, place_.begin);
    const index a_stride = a_.feature_stride();
    const index b_stride = b_.feature_stride();
    for (index column = 0, columns = place_.columns(); column < columns; ++column, b += lane_count<T>) {
      std::array<batch<T>, block_rows> sums;
#pragma GCC unroll 8
      for (index row = 0; row < block_rows; ++row)
        sums.data()[row] = sum.origin == nullptr ? batch<T>(0) : sum(row - above, column);
      for (const std::size_t feature : terms) {
        const T* const left = a + static_cast<index>(feature) * a_stride;
        const auto right = load_once(b + static_cast<index>(feature) * b_stride);
#pragma GCC unroll 8
        for (index row = 0; row < block_rows; ++row)
          sums.data()[row] = sums.data()[row] + distance_.term(right, batch<T>(left[row]));
      }
#pragma GCC unroll 8
      for (index row = 0; row < block_rows; ++row)
        cell::store(result.at(row - above, column), sums.data()[row]);
    }
    return result;
  }

  void advance(pass_type& pass, const block& shared, std::size_t feature) {
    costs_with_term<Distance, T, above> costs{&distance_, shared, {}, b_.at(feature, place_.begin)};
    std::copy_n(a_.at(feature, place_.top - above), block_rows, costs.a.begin());
    pass.advance(place_, costs, buffers_.kept.data());
  }

  const Distance& distance_;
  const Window& window_;
  const by_feature<T>& a_;
  const by_feature<T>& b_;
  sweep_buffers<T>& buffers_;
  table<cell, Steps> shape_;
  strip place_;
  std::vector<pass_type> passes_;
};

}  // namespace sayso::detail::warp

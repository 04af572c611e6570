// DTW by its definition, in double, with none of the kernels' strips, lanes or shortcuts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "sayso/distance/policy.hpp"
#include "sayso/dtw/result.hpp"
#include "sayso/warping.hpp"

namespace support {

class dtw_oracle {
  using index = std::ptrdiff_t;
  static constexpr double infinity = std::numeric_limits<double>::infinity();

 public:
  template <class Distance, class Steps, class Window, class T>
  dtw_oracle(const Distance& distance, const sayso::warping<Steps, Window>& rule, const sayso::matrix<T>& a,
             const sayso::matrix<T>& b)
      : steps_(Steps::steps),
        normaliser_(&sayso::normaliser<Steps>),
        ends_(rule.ends),
        n_(static_cast<index>(a.shape(0))),
        m_(static_cast<index>(b.shape(0))) {
    const auto frame = [](const sayso::matrix<T>& series, index row) {
      const auto values = sayso::row_of(series, static_cast<std::size_t>(row));
      return std::vector<double>(values.begin(), values.end());
    };
    for (index i = 0; i < n_; ++i) {
      const sayso::frame_range allowed = rule.window.allowed(i, n_, m_);
      for (index j = 0; j < m_; ++j)
        costs_.push_back(allowed.begin <= j && j < allowed.end
                             ? sayso::frame_cost(distance, frame(a, i), frame(b, j))
                             : infinity);
    }
  }

  /// Walks every path. Exponential: for a few frames only.
  [[nodiscard]] sayso::warp_cost by_enumeration() const {
    std::vector<double> totals(costs_.size(), infinity);
    const std::function<void(index, index, double)> walk = [&](index i, index j, double total) {
      if (total == infinity) return;
      totals[cell(i, j)] = std::min(totals[cell(i, j)], total);
      for (const sayso::step& each : steps_)
        walk(i + each.total.a, j + each.total.b, total + price(each, i, j));
    };
    for (index i = 0; i < n_; ++i)
      for (index j = 0; j < m_; ++j)
        if (is_start(i, j)) walk(i, j, cost(i, j));
    return best_end(totals);
  }

  /// Fills the whole table, pushing each cell's total forward.
  [[nodiscard]] sayso::warp_cost by_table() const {
    std::vector<double> totals(costs_.size(), infinity);
    for (index i = 0; i < n_; ++i)
      for (index j = 0; j < m_; ++j) {
        double& total = totals[cell(i, j)];
        if (is_start(i, j)) total = std::min(total, cost(i, j));
        for (const sayso::step& each : steps_)
          if (const double next = total + price(each, i, j); next < infinity) {
            double& target = totals[cell(i + each.total.a, j + each.total.b)];
            target = std::min(target, next);
          }
      }
    return best_end(totals);
  }

  /// The raw cost of a path; infinite unless it is made of whole steps, from a start to an end, in the
  /// window.
  [[nodiscard]] double cost_of(const std::vector<sayso::frame_pair>& path) const {
    const auto a = [&](std::size_t k) { return static_cast<index>(path[k].a); };
    const auto b = [&](std::size_t k) { return static_cast<index>(path[k].b); };
    if (path.empty() || !is_start(a(0), b(0)) || !is_end(a(path.size() - 1), b(path.size() - 1)))
      return infinity;
    std::vector<double> totals(path.size(), infinity);
    totals[0] = cost(a(0), b(0));
    for (std::size_t k = 0; k < path.size(); ++k)
      for (const sayso::step& each : steps_) {
        bool follows = k + each.count < path.size();
        for (std::size_t at = k; follows && at < k + each.count; ++at)
          follows = a(at + 1) - a(at) == each.moves[at - k].a && b(at + 1) - b(at) == each.moves[at - k].b;
        if (follows)
          totals[k + each.count] = std::min(totals[k + each.count], totals[k] + price(each, a(k), b(k)));
      }
    return totals.back();
  }

 private:
  [[nodiscard]] std::size_t cell(index i, index j) const { return static_cast<std::size_t>(i * m_ + j); }
  [[nodiscard]] double cost(index i, index j) const {
    return i < n_ && j < m_ ? costs_[cell(i, j)] : infinity;
  }

  [[nodiscard]] double price(const sayso::step& taken, index i, index j) const {
    double sum = 0;
    for (const sayso::step_move& move : std::span(taken.moves).first(taken.count))
      sum += move.weight * cost(i += move.a, j += move.b);
    return sum;
  }

  static bool may_skip(index a, index b, std::size_t a_limit, std::size_t b_limit) {
    return (a == 0 || b == 0) && static_cast<std::size_t>(a) <= a_limit &&
           static_cast<std::size_t>(b) <= b_limit;
  }
  [[nodiscard]] bool is_start(index i, index j) const { return may_skip(i, j, ends_.a_begin, ends_.b_begin); }
  [[nodiscard]] bool is_end(index i, index j) const {
    return may_skip(n_ - 1 - i, m_ - 1 - j, ends_.a_end, ends_.b_end);
  }

  [[nodiscard]] sayso::warp_cost best_end(const std::vector<double>& totals) const {
    const auto counted = [](index last, std::size_t skippable) {
      return std::max(static_cast<std::size_t>(last + 1), skippable) - skippable;
    };
    sayso::warp_cost best;
    for (index i = 0; i < n_; ++i)
      for (index j = 0; j < m_; ++j) {
        const double raw = totals[cell(i, j)];
        const double normalised =
            raw / static_cast<double>(normaliser_(counted(i, ends_.a_begin), counted(j, ends_.b_begin)));
        if (is_end(i, j) && normalised < best.normalised)
          best = {raw, normalised, sayso::warp_outcome::found};
      }
    return best;
  }

  std::span<const sayso::step> steps_;
  std::size_t (*normaliser_)(std::size_t, std::size_t);
  sayso::relaxed_ends ends_;
  index n_;
  index m_;
  std::vector<double> costs_;
};

}  // namespace support

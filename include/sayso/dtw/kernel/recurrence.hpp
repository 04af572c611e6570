// The one recurrence: D(i, j) = min over the steps of D(where the step starts) + its weighted frame costs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "sayso/dtw/kernel/cell.hpp"
#include "sayso/warping/step.hpp"

namespace sayso::detail::warp {

inline constexpr bool has_avx512 = lanes<float> == 16;

/// Frame costs are computed for so many rows at a time. Without AVX-512 there may be only 16 registers, which
/// hold the sums of six rows by two batches, and their operands.
inline constexpr index block_rows = has_avx512 ? 8 : 6;

/// How far back a step pattern looks.
template <step_pattern Steps>
struct reach {
  static constexpr auto largest(auto measure) {
    auto result = measure(Steps::steps[0]);
    for (const step& each : Steps::steps) result = std::max(result, measure(each));
    return result;
  }

  static constexpr index rows = std::max(1, largest([](step s) { return s.total.a; }));
  static constexpr index columns = largest([](step s) { return s.total.b; });
  static constexpr index diagonals = largest([](step s) { return s.total.a + s.total.b; });
  /// The same for the cells that a step pays for.
  static constexpr index cost_rows = largest([](step s) { return s.total.a - s.moves[0].a; });
  static constexpr index cost_columns = largest([](step s) { return s.total.b - s.moves[0].b; });
  /// The rows of a block that remain for the recurrence: a strip.
  static constexpr index strip_rows = block_rows - cost_rows;
  /// The weight that every step puts on its last cell. It is added once, after the minimum.
  static constexpr double common_weight = -largest([](step s) { return -s.last().weight; });
};

/// One run over a strip. Rows count from its top and columns from its first.
template <class T>
struct strip_run {
  index columns = 0;
  /// [column][reach::rows]: D of the rows just above. The strip's last rows replace them.
  T* edge = nullptr;
  /// [column][strip_rows]: receives D, from column `keep_from` on.
  T* kept = nullptr;
  index keep_from = 0;
  /// A path may start in the first `start_columns` of row 0, and in the first `start_rows` of column 0.
  index start_columns = 0;
  index start_rows = 0;
};

/// Iteration t computes column t - lag(r) of each row r, with all that it needs of D in registers. Every
/// `Cost::rows_abreast` rows fall one more column behind, which cuts short the chain of cells that wait for
/// each other.
///
/// `cost.move_to(t)` begins an iteration. `cost(row, column)` is infinite outside the window and the strip.
template <class Cell, step_pattern Steps, class Cost>
class recurrence {
  using T = typename Cell::number;
  using V = typename Cell::value;
  using back = reach<Steps>;
  static constexpr index rows = back::strip_rows;
  static constexpr index lag(index row) { return std::max<index>(row, 0) / Cost::rows_abreast; }
  static constexpr index runs = lag(rows - 1) + 1;              ///< of rows that are abreast
  static constexpr bool is_diagonal = Cost::rows_abreast == 1;  ///< no cell waits for one of its iteration
  static constexpr index oldest =
      std::min(back::diagonals, back::columns + (back::rows + Cost::rows_abreast - 1) / Cost::rows_abreast);

 public:
  [[gnu::flatten, gnu::noinline]] static void run(const Cost& cost, const strip_run<T>& wanted) {
    const strip_run<T> strip = wanted;  // a copy, which the stores below cannot alias
    recurrence state(cost);
    const V one = opaque_one();
#pragma GCC unroll 8
    for (index age = 1; age <= oldest; ++age)
#pragma GCC unroll 16
      for (index row = -back::rows; row < rows; ++row)
        state.total(row, age) = row < 0 ? Cell::load(edge(strip, row, -age)) : V(unreachable<T>);

    const index end = strip.columns + runs - 1;
    const index starts_until =
        std::max(strip.start_columns, strip.start_rows > 0 ? lag(strip.start_rows - 1) + 1 : 0);
    index t = 0;
    if constexpr (is_diagonal) {
      for (; t < std::min(starts_until, end); ++t) state.iterate(strip, t, one, true);
      while (t < end) {  // two at a time, so that a D can stay in its register as it ages
        state.iterate(strip, t++, one, false);
        if (t == end) break;
        state.iterate(strip, t++, one, false);
      }
    } else {
      for (; t < end; ++t) state.iterate(strip, t, one, t < starts_until);
    }
  }

 private:
  explicit recurrence(const Cost& cost) : cost_(cost) {}

  static T* edge(const strip_run<T>& strip, index row, index column) {
    return strip.edge + ((column + 1) * back::rows + row) * Cell::width;
  }

  void iterate(const strip_run<T>& strip, index t, const V& one, bool has_starts) {
    cost_.move_to(t);
#pragma GCC unroll 8
    for (index row = -back::rows; row < 0; ++row) total(row, 0) = Cell::load(edge(strip, row, t));
    if (has_starts) [[unlikely]]
      fill(t, opaque_one(), [&](index row) {
        return (row == 0 && t < strip.start_columns) || (t == lag(row) && row < strip.start_rows);
      });
    else
      fill(t, one, [](index /*row*/) { return false; });

    if (t >= strip.keep_from) {
#pragma GCC unroll 8
      for (index row = 0; row < rows; ++row)
        Cell::store(strip.kept + ((t - lag(row)) * rows + row) * Cell::width, total(row, 0));
    }
#pragma GCC unroll 8
    for (index row = -back::rows; row < 0; ++row)
      Cell::store(edge(strip, row, t - lag(rows + row)), total(rows + row, 0));
#pragma GCC unroll 8
    for (index age = oldest; age > 0; --age)
#pragma GCC unroll 16
      for (index row = -back::rows; row < rows; ++row) total(row, age) = total(row, age - 1);
  }

  static V opaque_one() {
    const volatile T one = 1;
    return V(one);
  }

  /// D in this row, so many iterations ago. Rows above the strip are negative.
  V& total(index row, index age) { return totals_[age][row + back::rows]; }

  /// sum + weight * cost. Where the processor fuses a multiply and an add, the add is made one with a 1 that
  /// the compiler cannot see. On AMD processors plain additions would queue for the same units as the minima;
  /// and the weight is now never fused, so all kernels round alike.
  [[nodiscard]] V pay(const V& sum, double weight, const V& cost) const {
    if (weight == 0) return sum;
    const V weighted = weight == 1 ? cost : cost * V(static_cast<T>(weight));
    return has_fused_multiply_add ? multiply_add(weighted, one_, sum) : sum + weighted;
  }

  void fill(index t, const V& one, const auto& may_start) {
    one_ = one;
#pragma GCC unroll 8
    for (index turn = 0; turn < runs * Cost::rows_abreast; ++turn) {
      // The runs take turns, so that one's chain of cells fills the waits in another's.
      const index row = (runs - 1 - turn % runs) * Cost::rows_abreast + turn / runs;
      if (row >= rows) continue;
      const V here = cost_(row, t - lag(row));
      const V best = best_step(row, t - lag(row), here, std::make_index_sequence<Steps::steps.size()>());
      total(row, 0) = may_start(row) ? Cell::least(best, here) : best;
    }
  }

  template <std::size_t First, std::size_t... Others>
  V best_step(index row, index column, const V& here, std::index_sequence<First, Others...> /*steps*/) {
    // What is ready last should come last. Patterns list the step from the left before the one from above.
    V best = through<First>(row, column, here);
    ((best = Cell::least(best,
                         through<(is_diagonal ? Steps::steps.size() - Others : Others)>(row, column, here))),
     ...);
    return pay(best, back::common_weight, here);
  }

  template <std::size_t Which>
  V through(index row, index column, const V& here) {
    constexpr step taken = Steps::steps[Which];
    constexpr double last_weight = taken.last().weight - back::common_weight;
    const index age = lag(row) - lag(row - taken.total.a) + taken.total.b;
    row -= taken.total.a;
    column -= taken.total.b;
    V sum = total(row, age);
    [&]<std::size_t... Move>(std::index_sequence<Move...>) {
      ((row += std::get<Move>(taken.moves).a, column += std::get<Move>(taken.moves).b,
        sum = pay(sum, std::get<Move>(taken.moves).weight, cost_(row, column))),
       ...);
    }(std::make_index_sequence<taken.count - 1>());
    return pay(sum, last_weight, here);
  }

  Cost cost_;
  V one_;
  V totals_[oldest + 1][back::rows + rows];
};

}  // namespace sayso::detail::warp

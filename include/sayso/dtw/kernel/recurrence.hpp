// The one recurrence: D(i, j) = min over the steps of D(where the step starts) + its weighted frame costs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "sayso/dtw/kernel/cell.hpp"
#include "sayso/warping/step.hpp"

namespace sayso::detail::warp {

/// Frame costs are computed for so many rows at a time.
inline constexpr index block_rows = 8;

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

/// Row r runs r columns behind row 0, so the cells of one iteration lie on an anti-diagonal: they do not wait
/// for each other, and all that they need of D is in registers or on the edge.
///
/// `Cost(row, column)` must be infinite outside the window, and for `block_rows` columns on either side.
template <class Cell, step_pattern Steps, class Cost>
class recurrence {
  using T = typename Cell::number;
  using V = typename Cell::value;
  using back = reach<Steps>;
  static constexpr index rows = back::strip_rows;
  using diagonal = std::array<V, rows>;
  using history = std::array<diagonal, back::diagonals>;

 public:
  [[gnu::flatten, gnu::noinline]] static void run(const Cost& costs, const strip_run<T>& wanted) {
    const Cost cost = costs;  // copies, which the stores below cannot alias
    const strip_run<T> strip = wanted;
    const payer pay;
    history past;
#pragma GCC unroll 8
    for (diagonal& each : past)
#pragma GCC unroll 8
      for (V& value : each) value = V(unreachable<T>);

    const index starts_until = std::max(strip.start_columns, strip.start_rows);
    const index diagonals = strip.columns + rows - 1;
#pragma GCC unroll 2
    for (index t = 0; t < diagonals; ++t) {
      diagonal now;
#pragma GCC unroll 8
      for (index row = 0; row < rows; ++row)
        now.data()[row] = best_step(pay, cost, past, strip.edge, row, t - row,
                                    std::make_index_sequence<Steps::steps.size()>());

      if (t < starts_until) [[unlikely]] {
        if (t < strip.start_columns) now[0] = Cell::least(now[0], cost(0, t));
#pragma GCC unroll 8
        for (index row = 0; row < rows; ++row)
          if (row == t && row < strip.start_rows)
            now.data()[row] = Cell::least(now.data()[row], cost(row, 0));
      }
      if (t >= strip.keep_from) {
#pragma GCC unroll 8
        for (index row = 0; row < rows; ++row)
          Cell::store(strip.kept + ((t - row) * rows + row) * Cell::width, now.data()[row]);
      }
#pragma GCC unroll 8
      for (index row = rows - back::rows; row < rows; ++row)
        Cell::store(strip.edge + ((t - row + 1) * back::rows + row - rows) * Cell::width, now.data()[row]);

#pragma GCC unroll 8
      for (index row = 0; row < rows; ++row) {
#pragma GCC unroll 8
        for (std::size_t age = past.size() - 1; age > 0; --age)
          past[age].data()[row] = past[age - 1].data()[row];
        past[0].data()[row] = now.data()[row];
      }
    }
  }

 private:
  /// sum + weight * cost. Where there is a fused multiply-add it is used even for a weight of 1, which is
  /// hidden from the compiler: on AMD processors additions would queue for the same units as the minima.
  struct payer {
    V one = V(opaque_one());

    static T opaque_one() {
      const volatile T value = 1;
      return value;
    }

    V operator()(const V& sum, double weight, const V& cost) const {
      if (weight == 0) return sum;
#ifdef __FMA__
      return xsimd::fma(cost, weight == 1 ? one : V(static_cast<T>(weight)), sum);
#else
      const V weighted = weight == 1 ? cost : cost * V(static_cast<T>(weight));
      return sum + weighted;
#endif
    }
  };

  template <std::size_t First, std::size_t... Others>
  static V best_step(const payer& pay, const Cost& cost, const history& past, const T* edge, index row,
                     index column, std::index_sequence<First, Others...> /*steps*/) {
    const V here = cost(row, column);
    V best = through<First>(pay, cost, past, edge, row, column, here);
    ((best = Cell::least(best, through<Others>(pay, cost, past, edge, row, column, here))), ...);
    return pay(best, back::common_weight, here);
  }

  template <std::size_t Which>
  static V through(const payer& pay, const Cost& cost, const history& past, const T* edge, index row,
                   index column, const V& here) {
    constexpr step taken = Steps::steps[Which];
    constexpr double last_weight = taken.last().weight - back::common_weight;
    row -= taken.total.a;
    column -= taken.total.b;
    V sum = row < 0 ? Cell::load(edge + ((column + 1) * back::rows + row) * Cell::width)
                    : past[taken.total.a + taken.total.b - 1].data()[row];
    [&]<std::size_t... Move>(std::index_sequence<Move...>) {
      ((row += std::get<Move>(taken.moves).a, column += std::get<Move>(taken.moves).b,
        sum = pay(sum, std::get<Move>(taken.moves).weight, cost(row, column))),
       ...);
    }(std::make_index_sequence<taken.count - 1>());
    return pay(sum, last_weight, here);
  }
};

}  // namespace sayso::detail::warp

#include "sayso/detail/linear_algebra.hpp"

#include <boost/test/unit_test.hpp>

#include "sayso/core/random.hpp"

BOOST_AUTO_TEST_SUITE(linear_algebra)

using namespace sayso;

matrix<double> noise(std::size_t rows, std::size_t columns) {
  random_source random(rows * 1000 + columns);
  auto values = zero_matrix<double>(rows, columns);
  for (double& value : values.storage()) value = random.normal();
  return values;
}

BOOST_AUTO_TEST_CASE(products_match_their_definition_at_ragged_sizes) {
  for (const std::size_t rows : {0U, 1U, 8U, 19U})
    for (const std::size_t columns : {1U, 8U, 21U}) {
      const auto a = noise(rows, 37);
      const auto b = noise(37, columns);
      const auto c = noise(rows, columns);
      const auto ab = detail::product(a, b);
      const auto ac = detail::transposed_product(a, c);
      double whole = 0;
      for (std::size_t i = 0; i < rows; ++i)
        for (std::size_t j = 0; j < columns; ++j) {
          double sum = 0;
          for (std::size_t k = 0; k < 37; ++k) sum += a(i, k) * b(k, j);
          BOOST_TEST(std::abs(ab(i, j) - sum) < 1e-12);
          whole += sum * c(i, j);
        }
      // Both are the trace of c' a b.
      BOOST_TEST(std::abs(detail::dot(ab, c) - whole) < 1e-10);
      BOOST_TEST(std::abs(detail::dot(ac, b) - whole) < 1e-10);
    }
}

BOOST_AUTO_TEST_CASE(eigenvectors_are_orthonormal_and_rebuild_the_matrix) {
  for (const std::size_t size : {1U, 5U, 70U})
    for (const std::size_t rank : {0U, 3U, 100U}) {
      const auto samples = noise(rank, size);
      const auto a = detail::transposed_product(samples, samples);
      const auto [values, vectors] = detail::symmetric_eigenpairs(a);
      BOOST_TEST(std::ranges::is_sorted(values, std::greater{}));
      double worst = 0;
      for (std::size_t i = 0; i < size; ++i)
        for (std::size_t j = 0; j < size; ++j) {
          double rebuilt = 0;
          double overlap = 0;
          for (std::size_t k = 0; k < size; ++k) {
            rebuilt += vectors(k, i) * values[k] * vectors(k, j);
            overlap += vectors(i, k) * vectors(j, k);
          }
          worst = std::max({worst, std::abs(rebuilt - a(i, j)), std::abs(overlap - (i == j ? 1 : 0))});
        }
      BOOST_TEST(worst < 1e-10);
    }
}

BOOST_AUTO_TEST_CASE(only_a_positive_definite_system_is_solved) {
  constexpr std::size_t size = 21;
  const auto x = noise(size, 1);
  for (const std::size_t rank : {size - 1, 2 * size}) {
    const auto samples = noise(rank, size);
    const auto a = detail::transposed_product(samples, samples);
    const auto b = detail::product(a, x);
    const auto found = detail::solve_positive_definite(a, std::vector(b.data(), b.data() + size));
    BOOST_REQUIRE(found.has_value() == (rank >= size));
    for (std::size_t i = 0; found && i < size; ++i) BOOST_TEST(std::abs((*found)[i] - x(i, 0)) < 1e-10);
  }
  BOOST_TEST(!detail::solve_positive_definite(matrix<double>{{1, 2}, {2, 1}}, {1, 1}));
}

BOOST_AUTO_TEST_SUITE_END()

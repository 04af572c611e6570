#include "sayso/core/execution.hpp"

#include <boost/test/unit_test.hpp>
#include <vector>

#include "sayso/core/tbb_executor.hpp"
#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(execution)

void backwards(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (count > 0) task(--count);
}

BOOST_AUTO_TEST_CASE(results_and_errors_do_not_depend_on_the_executor) {
  const std::vector<std::size_t> squares{0, 1, 4, 9, 16};
  for (const auto& run : {sayso::executor(), sayso::executor(backwards), sayso::tbb_executor(2)}) {
    const sayso::execution context{run};
    BOOST_TEST(context.map("", 5, [](std::size_t i) { return i * i; }) == squares);
    BOOST_CHECK_EXCEPTION(context.for_each("", 9, [](std::size_t i) { sayso::require(i < 4, "task ", i); }),
                          std::invalid_argument, support::mentions("task 4"));
  }
}

BOOST_AUTO_TEST_CASE(progress_can_cancel) {
  std::size_t ran = 0;
  const sayso::execution context{.on_progress = [](const sayso::progress& state) { return state.done < 3; }};
  BOOST_CHECK_THROW(context.for_each("", 100, [&](std::size_t) { ++ran; }), sayso::cancelled);
  BOOST_TEST(ran == 3U);
}

BOOST_AUTO_TEST_SUITE_END()

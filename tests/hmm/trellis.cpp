#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sayso/hmm.hpp"
#include "support/checks.hpp"
#include "support/random_series.hpp"
#include "support/wavy_table.hpp"

BOOST_AUTO_TEST_SUITE(trellis, *boost::unit_test::tolerance(1e-9))
using namespace sayso;
using path = std::vector<std::uint32_t>;

state_graph random_graph(random_source& random, std::size_t states) {
  const auto maybe = [&] { return random.below(3) == 0 ? impossible : random.uniform(-3, 0); };
  state_graph graph(states);
  for (auto& state : graph) {
    state = {random.below(3), maybe(), maybe()};
    for (std::uint32_t from = 0; from < states; ++from)
      if (random.below(3) > 0) state.incoming.push_back({from, random.uniform(-3, 0)});
  }
  return graph;
}

double probability_of(const path& states, const state_graph& graph, const matrix<double>& emissions) {
  double sum = graph[states.front()].log_start + graph[states.back()].log_end;
  for (std::size_t t = 0; t < states.size(); ++t) {
    sum += emissions(t, graph[states[t]].emission);
    if (t == 0) continue;
    const auto& arcs = graph[states[t]].incoming;
    const auto arc = std::ranges::find(arcs, states[t - 1], &state_arc::from);
    if (arc == arcs.end()) return 0;
    sum += arc->log_probability;
  }
  return std::exp(sum);
}

bool advance(path& states, std::size_t count) {
  for (auto& state : states) {
    if (++state < count) return true;
    state = 0;
  }
  return false;
}

BOOST_AUTO_TEST_CASE(every_pass_equals_enumeration) {
  random_source random(1);
  viterbi_workspace scratch;
  int without_path = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const auto graph = random_graph(random, 1 + random.below(4));
    const auto emissions = support::random_series<double>(random, 1 + random.below(6), 3);
    double total = 0;
    double best = 0;
    auto occupancy = zero_matrix<double>(graph.size(), emissions.shape(0));
    std::vector<double> stays(graph.size());
    path states(emissions.shape(0));
    do {
      const double probability = probability_of(states, graph, emissions);
      total += probability;
      best = std::max(best, probability);
      for (std::size_t t = 0; t < states.size(); ++t) {
        occupancy(states[t], t) += probability;
        if (t > 0 && states[t] == states[t - 1]) stays[states[t]] += probability;
      }
    } while (advance(states, graph.size()));

    BOOST_TEST(std::exp(forward<double>(graph, emissions)) == total);
    BOOST_TEST(std::exp(viterbi<double>(graph, emissions, scratch)) == best);
    BOOST_TEST_REQUIRE(scratch.path.empty() == (total == 0));
    if (total == 0) {
      ++without_path;
      continue;
    }
    BOOST_TEST(probability_of(scratch.path, graph, emissions) == best);
    const auto posteriors = forward_backward<double>(graph, emissions);
    for (std::size_t j = 0; j < graph.size(); ++j) {
      BOOST_TEST(posteriors.stays[j] == stays[j] / total);
      for (std::size_t t = 0; t < states.size(); ++t)
        BOOST_TEST(posteriors.occupancy(j, t) == occupancy(j, t) / total);
    }
  }
  BOOST_TEST((without_path > 10 && without_path < 200));
}

// Expected: hmmlearn's GMMHMM with these parameters, whose paths may end in any state.
BOOST_AUTO_TEST_CASE(agrees_with_hmmlearn) {
  using support::wavy_table;
  std::vector<word_state<double>> states;
  for (const double j : {0, 1, 2})
    states.push_back(
        {gaussian_mixture<double>({{0.3, 0.7}, wavy_table(2, 3, j), wavy_table(2, 3, j + 5, 4)})});
  hmm_workspace<double> scratch;
  scratch.add_states(states);
  const auto emissions = scratch.log_emissions(wavy_table(12, 3, 0.5));
  const state_graph graph{{0, 0, 0, {{0, std::log(0.6)}}},
                          {1, impossible, 0, {{1, std::log(0.7)}, {0, std::log(0.4)}}},
                          {2, impossible, 0, {{2, 0}, {1, std::log(0.3)}}}};
  BOOST_TEST(forward(graph, emissions) == -70.49603934779657);
  BOOST_TEST(viterbi(graph, emissions, scratch.search) == -71.43877856871424);
  BOOST_TEST(scratch.search.path == path({0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}),
             boost::test_tools::per_element());
  BOOST_TEST(forward_backward(graph, emissions).occupancy(1, 4) == 0.175219094873);
}

BOOST_AUTO_TEST_CASE(a_huge_trellis_is_refused) {
  viterbi_workspace scratch;
  BOOST_CHECK_EXCEPTION(viterbi<float>(state_graph(10'000), zero_matrix(10'000, 1), scratch), unusable_input,
                        support::because(reason::too_long));
}

BOOST_AUTO_TEST_SUITE_END()

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <span>
#include <stdexcept>
#include <vector>

#include "sayso/selection.hpp"
#include "support/checks.hpp"
#include "support/synthetic_gestures.hpp"

BOOST_AUTO_TEST_SUITE(matchers)

using sayso::feature_subset;
using weighted = sayso::dtw_scorer<>;

sayso::selection_trials few_trials() {
  return {synthetic::gestures(0, 4, 4), {{{0, 1, 2}, {3}, {4, 9, 15}}, {{4, 5}, {6, 7}, {0, 8}}}};
}

/// What a scorer that was built with the subset gives, one trial at a time.
template <class Scorer>
double deployed_score(typename Scorer::options options, const feature_subset& subset,
                      const std::vector<std::size_t>& takes, std::size_t attempt) {
  const auto speech = few_trials().utterances;
  options.features = subset;
  const auto world = Scorer::train(speech, options);
  std::vector<sayso::matrix<float>> prepared;
  prepared.reserve(takes.size());
  for (const std::size_t take : takes) prepared.push_back(world.prepare(speech[take]));
  sayso::workspace scratch;
  return world.score(world.enrol(prepared), world.prepare(speech[attempt]), scratch);
}

template <class Scorer>
void check_against_deployed(const typename Scorer::options& options) {
  const auto trials = few_trials();
  const feature_subset subset{1, 2, 5};
  const auto score = [&](const std::vector<std::size_t>& takes, std::size_t attempt) {
    return deployed_score<Scorer>(options, subset, takes, attempt);
  };
  const sayso::dtw_matcher matcher{Scorer::train(trials.utterances, options)};
  for (const auto rule : {sayso::threshold_rule::training_takes, sayso::threshold_rule::leave_one_out}) {
    const sayso::selection_objective objective(matcher, trials, sayso::false_accept_criterion(rule));
    objective.measured(subset, [&](std::span<const sayso::model_scores> models) {
      BOOST_CHECK_CLOSE(models[0].targets[0], score({0, 1, 2}, 3), 1e-3);
      BOOST_CHECK_CLOSE(models[0].impostors[2], score({0, 1, 2}, 15), 1e-3);
      BOOST_CHECK_CLOSE(models[1].impostors[1], score({4, 5}, 8), 1e-3);
      BOOST_CHECK_CLOSE(models[1].threshold,
                        rule == sayso::threshold_rule::leave_one_out
                            ? std::min(score({4}, 5), score({5}, 4))
                            : std::min(score({4, 5}, 4), score({4, 5}, 5)),
                        1e-3);
    });
  }
}

BOOST_AUTO_TEST_CASE(scores_and_thresholds_are_those_of_the_deployed_scorer) {
  check_against_deployed<weighted>({});
  check_against_deployed<weighted>(
      {.enrol_as = sayso::templates::every_take, .learn_from = sayso::variability::takes});
  check_against_deployed<sayso::dtw_scorer<sayso::euclidean>>({});
}

BOOST_AUTO_TEST_CASE(the_shared_cost_kernel_gives_the_general_paths_costs) {
  // With no background and no averaging, retraining on a subset changes nothing.
  const weighted::options options{.enrol_as = sayso::templates::every_take};
  const sayso::selection_objective shared(sayso::dtw_matcher{weighted::train({}, options)}, few_trials());
  const sayso::selection_objective general(sayso::scorer_matcher<weighted>{{}, options}, few_trials());
  const auto compare = [&](const auto& search) {
    const auto expected = sayso::search_subsets(search, general, 6).trace;
    const auto trace = sayso::search_subsets(search, shared, 6).trace;
    BOOST_TEST_REQUIRE(trace.size() == expected.size());
    for (std::size_t step = 0; step < trace.size(); ++step) {
      BOOST_TEST(to_string(trace[step].subset) == to_string(expected[step].subset));
      BOOST_CHECK_CLOSE(trace[step].cost.value, expected[step].cost.value, 0.05);
    }
  };
  compare(sayso::floating_forward{});
  compare(sayso::floating_backward{});
}

BOOST_AUTO_TEST_CASE(a_fixed_alignment_keeps_the_path_of_all_features) {
  // Feature 0 forces the diagonal. Feature 1 is a late copy, which a free warp would match exactly.
  const std::vector<sayso::utterance> speech{{sayso::matrix<float>{{0, 0}, {10, 1}, {20, 0}, {30, 0}}},
                                             {sayso::matrix<float>{{0, 0}, {10, 0}, {20, 1}, {30, 0}}}};
  const std::vector<sayso::scoring_job> jobs{{{0}, {1}}};
  const auto world = weighted::train({});
  BOOST_TEST(sayso::fixed_alignment_matcher{world}.bind(speech, jobs, {}).scores({1}, {})[0] == -0.5);
  BOOST_TEST(sayso::dtw_matcher{world}.bind(speech, jobs, {}).scores({1}, {})[0] == 0);
}

BOOST_AUTO_TEST_CASE(impossible_trials_are_named) {
  using std::invalid_argument, support::mentions;
  const auto bind = [](const std::vector<sayso::model_trials>& models,
                       const sayso::selection_criterion& criterion = {}) {
    return sayso::selection_objective(sayso::dtw_matcher{weighted::train({})},
                                      {few_trials().utterances, models}, criterion)
        .features();
  };
  BOOST_CHECK_EXCEPTION(bind({{{0}, {1}, {}}}), invalid_argument, mentions("needs impostor trials"));
  BOOST_CHECK_EXCEPTION(bind({{{0}, {}, {4, 5}}}), invalid_argument, mentions("needs target trials"));
  BOOST_CHECK_EXCEPTION(bind({{{0}, {1}, {4, 99}}}), invalid_argument, mentions("utterance 99"));
  BOOST_CHECK_EXCEPTION(
      bind({{{0}, {1}, {4, 5}}}, sayso::false_accept_criterion(sayso::threshold_rule::leave_one_out)),
      invalid_argument, mentions("at least 2 of them"));
}

BOOST_AUTO_TEST_SUITE_END()

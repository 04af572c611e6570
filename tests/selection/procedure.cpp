#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "sayso/core/tbb_executor.hpp"
#include "sayso/selection.hpp"
#include "support/checks.hpp"
#include "support/synthetic_gestures.hpp"

BOOST_AUTO_TEST_SUITE(procedure)

const auto& background() {
  static const auto speech = synthetic::gestures(0, 24, 4);
  return speech;
}

auto matcher() { return sayso::dtw_matcher{sayso::dtw_scorer<>::train(background())}; }

BOOST_AUTO_TEST_CASE(no_speaker_is_on_both_sides_of_a_fold) {
  std::multiset<std::string> held_out_once;
  for (const auto& [searched, held_out] : sayso::speaker_independent_plan(background()).folds) {
    std::set<std::string> unseen;
    for (const auto& spoken : held_out.utterances) unseen.insert(spoken.speaker);
    BOOST_TEST(std::ranges::none_of(searched.utterances,
                                    [&](const auto& spoken) { return unseen.contains(spoken.speaker); }));
    held_out_once.insert(unseen.begin(), unseen.end());
  }
  BOOST_TEST(held_out_once.size() == 24U);
}

BOOST_AUTO_TEST_CASE(a_clients_held_out_target_and_impostors_are_not_searched) {
  for (const auto& [searched, held_out] :
       sayso::speaker_dependent_plan(synthetic::gestures(3, 1, 4), background()).folds) {
    const sayso::model_trials& model = held_out.models.at(0);
    for (const auto& spoken : searched.utterances) {
      BOOST_TEST(spoken.speech.features() != held_out.utterances[model.targets.at(0)].speech.features());
      for (const std::size_t impostor : model.impostors)
        BOOST_TEST(spoken.speaker != held_out.utterances[impostor].speaker);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_informative_channels_are_found) {
  const auto plan = sayso::speaker_independent_plan(background(), {.least_takes = 2});
  for (const auto& criterion : {sayso::smooth_criterion(), sayso::equal_error_criterion(),
                                sayso::detection_cost_criterion({.target_prior = 0.5}),
                                sayso::false_accept_criterion(sayso::threshold_rule::leave_one_out)}) {
    const auto selection = sayso::select_subset(sayso::plus_l_take_away_r{}, matcher(), plan, {criterion});
    BOOST_TEST(to_string(selection.steps.at(1).subset) == "1 4", criterion.name);
    BOOST_TEST(selection.steps.at(1).held_out_equal_error_rate <
               selection.steps.back().held_out_equal_error_rate);
  }
  const auto own = sayso::speaker_dependent_plan(synthetic::gestures(30, 1, 6), background());
  BOOST_TEST(to_string(sayso::select_subset(sayso::floating_forward{}, matcher(), own).steps.at(1).subset) ==
             "1 4");
}

BOOST_AUTO_TEST_CASE(the_size_follows_the_held_out_cost) {
  const sayso::feature_selection selection{{{{0}, 0.3, 0.3}, {{0, 1}, 0.2, 0.25}, {{0, 1, 2}, 0.1, 0.25}}};
  BOOST_TEST(selection.chosen().subset.size() == 2U);
}

BOOST_AUTO_TEST_CASE(threads_do_not_change_the_selection) {
  const auto plan = sayso::speaker_independent_plan(background(), {.most_trials = 500});
  const auto alone = sayso::select_subset(sayso::floating_backward{}, matcher(), plan);
  const auto together =
      sayso::select_subset(sayso::floating_backward{}, matcher(), plan, {}, {sayso::tbb_executor(2)});
  BOOST_TEST(std::ranges::equal(alone.steps, together.steps, [](const auto& a, const auto& b) {
    return a.subset == b.subset && a.searched == b.searched && a.held_out == b.held_out;
  }));
}

BOOST_AUTO_TEST_CASE(a_background_that_cannot_supply_trials_is_named) {
  using std::invalid_argument, support::mentions;
  BOOST_CHECK_EXCEPTION(sayso::speaker_independent_plan(synthetic::gestures(0, 1, 9)), invalid_argument,
                        mentions("impostors"));
  BOOST_CHECK_EXCEPTION(sayso::speaker_independent_plan(synthetic::gestures(0, 9, 1)), invalid_argument,
                        mentions("2 takes of a text"));
  BOOST_CHECK_EXCEPTION(sayso::speaker_dependent_plan(synthetic::gestures(30, 1, 2), background()),
                        invalid_argument, mentions("at least 3 takes"));
}

BOOST_AUTO_TEST_SUITE_END()

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstddef>
#include <deque>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "sayso/hmm.hpp"
#include "support/allocations.hpp"
#include "support/checks.hpp"
#include "support/plain_gaussians.hpp"

BOOST_AUTO_TEST_SUITE(word_hmms)
using namespace sayso;

/// Strings of the words a, b and c. A word raises its own feature, and steps a fourth feature three times.
struct toy_speech {
  random_source random{1};
  std::deque<matrix<double>> series;
  std::vector<transcribed<double>> speech;
  std::vector<std::vector<std::size_t>> word_edges;

  toy_speech() {
    for (int i = 0; i < 60; ++i) say_random_words();
  }

  void say_random_words() {
    std::vector<double> values;
    const auto hold = [&](const std::vector<double>& means, std::size_t frames) {
      while (frames-- > 0)
        for (const double mean : means) values.push_back(mean + random.normal());
    };
    std::string text;
    auto& edges = word_edges.emplace_back();
    hold({0, 0, 0, 0}, 3);
    for (std::size_t count = 1 + random.below(4); count > 0; --count) {
      const std::size_t word = random.below(3);
      text += {static_cast<char>('a' + word), ' '};
      edges.push_back(values.size() / 4);
      for (const double step : {-12, 0, 12}) {
        std::vector means{0.0, 0.0, 0.0, step};
        means[word] = 12;
        hold(means, 3 + random.below(4));
      }
      edges.push_back(values.size() / 4);
      hold({0, 0, 0, 0}, count == 1 ? 3 : 4 * random.below(2));
    }
    speech.push_back(
        {series.emplace_back(to_matrix(frames_view(values.data(), values.size() / 4, 4))), phrase_of(text)});
  }

  word_models<double> train() const {
    return train_word_models(speech, {.states = 3, .components = 2, .variance_floor = 0.01});
  }
};

BOOST_FIXTURE_TEST_CASE(a_flat_start_finds_the_words_and_their_edges, toy_speech) {
  const auto models = train();
  for (int i = 0; i < 20; ++i) {
    say_random_words();
    const auto& [frames, text] = speech.back();
    BOOST_TEST(recognise(models, frames).text() == text);
    std::vector<std::size_t> edges;
    for (const auto& word : force_align(models, frames, text).words)
      edges.insert(edges.end(), {word.begin_frame(), word.end_frame()});
    BOOST_TEST(edges == word_edges.back(), boost::test_tools::per_element());
  }
  // A state lasts 4.5 frames on average.
  for (const auto& state : models.at("b").states()) BOOST_TEST(std::abs(state.stay - 3.5 / 4.5) < 0.03);
}

BOOST_FIXTURE_TEST_CASE(likelihood_never_falls_and_order_does_not_matter, toy_speech) {
  const std::vector floors(4, 0.1);
  for (const auto assignment : {state_assignment::viterbi, state_assignment::baum_welch}) {
    auto models = train_word_models(speech, {.states = 5,
                                             .components = 2,
                                             .viterbi_iterations = 0,
                                             .iterations_per_split = 0,
                                             .baum_welch_iterations = 1});
    double before = impossible;
    for (int iteration = 0; iteration < 6; ++iteration) {
      const auto step = reestimate(models, speech, assignment, floors);
      BOOST_TEST(step.log_likelihood > before);
      before = step.log_likelihood;
      random.shuffle(speech);
      models = reestimate(models, speech, assignment, floors).models;
      BOOST_TEST(std::abs(models.at("a").states()[2].mixture.means()(1, 3) -
                          step.models.at("a").states()[2].mixture.means()(1, 3)) < 1e-9);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(an_unvisited_word_keeps_its_model, toy_speech) {
  const auto models = train();
  std::erase_if(speech, [](const auto& each) { return each.text.find('c') != std::string::npos; });
  const auto next = reestimate(models, speech, state_assignment::baum_welch, std::vector(4, 0.1)).models;
  BOOST_TEST((next.at("c").states()[0].mixture.means() == models.at("c").states()[0].mixture.means()));
}

BOOST_FIXTURE_TEST_CASE(size_follows_the_data_unless_preset, toy_speech) {
  const auto components = [&](const word_model_options& options) {
    return train_word_models(speech, options).at("a").states()[0].mixture.components();
  };
  BOOST_TEST(components({.frames_per_component = 1000}) == 1);
  BOOST_TEST(components({.frames_per_component = 5}) == 16);
  BOOST_TEST(components({.components = 3}) == 3);
  const auto paper = train_word_models(speech, li_word_models);
  const auto aligned = force_align(paper, speech[0].frames, speech[0].text).words[0];
  BOOST_TEST(likelihood_profile(paper.at(aligned.word), speech[0].frames, aligned).size() == 96);
}

BOOST_AUTO_TEST_CASE(the_profile_is_equation_6, *boost::unit_test::tolerance(1e-12)) {
  random_source random(2);
  const word_model<double> model(
      {{support::random_mixture<double>(random, 2, 5)}, {support::random_mixture<double>(random, 3, 5)}});
  const auto frames = support::random_series<double>(random, 50, 5);
  const aligned_word aligned{"word", {2, 45, 49}};
  std::vector<double> expected;
  for (std::size_t j = 0; j < 2; ++j) {
    for (std::size_t m = 0; m < j + 2; ++m) {
      double sum = 0;
      for (std::size_t t = aligned.boundaries[j]; t < aligned.boundaries[j + 1]; ++t)
        sum += support::log_density(model.states()[j].mixture, m, row_of(frames, t));
      expected.push_back(sum / (j == 0 ? 43 : 4));
    }
  }
  BOOST_TEST(likelihood_profile(model, frames, aligned) == expected, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(adaptation_moves_each_state_to_its_own_frames, *boost::unit_test::tolerance(1e-12)) {
  const auto state_at = [](double mean) {
    return word_state<double>{
        gaussian_mixture<double>({{1}, matrix<double>({1, 1}, mean), matrix<double>({1, 1}, 1.0)})};
  };
  const auto take = to_matrix<double>(vector<double>{1, 2, 12});
  const auto adapted = map_adapt(word_model<double>({state_at(0), state_at(10)}),
                                 std::vector<frames_view<double>>{take}, {.relevance = 1});
  BOOST_TEST(adapted.states()[0].mixture.means()(0, 0) == 1);
  BOOST_TEST(adapted.states()[1].mixture.means()(0, 0) == 11);
}

#ifdef SAYSO_COUNTS_ALLOCATIONS
BOOST_FIXTURE_TEST_CASE(a_warm_workspace_allocates_nothing, toy_speech) {
  const auto models = train();
  hmm_workspace<double> scratch;
  const auto score = [&] {
    for (const auto& each : speech) models.at("a").log_likelihood(each.frames, scratch);
  };
  BOOST_TEST(support::allocations_in(score) > 0);
  BOOST_TEST(support::allocations_in(score) == 0);
}
#endif

BOOST_FIXTURE_TEST_CASE(bad_input_has_a_reason, toy_speech) {
  using support::because;
  const auto models = train();
  const auto frames = speech[0].frames;
  BOOST_CHECK_EXCEPTION(force_align(models, frames, "a d"), unusable_input, because(reason::unknown_word));
  BOOST_CHECK_EXCEPTION(force_align(models, frames, ""), unusable_input, because(reason::unknown_word));
  BOOST_CHECK_EXCEPTION(force_align(models, frames.slice(0, 5), "a b"), unusable_input,
                        because(reason::too_short));
  BOOST_CHECK_EXCEPTION(force_align(models, zero_matrix<double>(9, 2), "a"), unusable_input,
                        because(reason::wrong_dimension));
  BOOST_CHECK_EXCEPTION(recognise(models, matrix<double>({9, 4}, std::numeric_limits<double>::quiet_NaN())),
                        unusable_input, because(reason::not_finite));
  BOOST_CHECK_EXCEPTION(train_word_models(speech, {.states = 1000}), std::invalid_argument,
                        support::mentions("too small"));
}

BOOST_AUTO_TEST_SUITE_END()

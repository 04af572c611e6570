#include "sayso/discriminant/perceptron.hpp"

#include <boost/test/unit_test.hpp>

#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(perceptrons)

BOOST_AUTO_TEST_CASE(posteriors_worked_by_hand) {
  // The units are max(0, 2 + 1) and max(0, -2 + 1), so the scores are 3 and 0.
  const sayso::perceptron network({{{1, -1}}, {{1, 1}}, {{1, 0}, {5, 7}}});
  BOOST_TEST(network.posteriors({{2}})(0, 0) == 1 / (1 + std::exp(-3.0F)),
             boost::test_tools::tolerance(1e-6F));
  BOOST_CHECK_EXCEPTION((void)network.posteriors({{2, 2}}), sayso::unusable_input,
                        support::because(sayso::reason::wrong_dimension));
  BOOST_CHECK_THROW(sayso::perceptron({{{1, -1}}, {{1}}, {{1, 0}, {5, 7}}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(the_gradient_agrees_with_finite_differences) {
  using layers = sayso::perceptron::stored;
  const layers start{{{0.5F, -0.3F, 0.8F}, {0.2F, 0.9F, -0.6F}},
                     {{0.1F, -0.2F, 0.05F}},
                     {{0.7F, -0.4F}, {-0.5F, 0.3F}, {0.2F, 0.6F}}};
  const sayso::matrix<float> inputs{{1, 0.2F}, {-0.4F, 0.9F}};
  const std::vector<sayso::labelled_input> labels{{{}, 1}, {{}, 0}};
  const layers slopes = sayso::perceptron(start).gradient(inputs, labels);
  for (const auto layer : {&layers::hidden, &layers::bias, &layers::output})
    for (std::size_t i = 0; i < (start.*layer).size(); ++i) {
      const auto loss_at = [&](float change) {
        layers changed = start;
        (changed.*layer).data()[i] += change;
        const auto posteriors = sayso::perceptron(changed).posteriors(inputs);
        return -std::log(posteriors(0, 1) * posteriors(1, 0));
      };
      BOOST_CHECK_SMALL((slopes.*layer).data()[i] - (loss_at(0.01F) - loss_at(-0.01F)) / 0.02F, 1e-3F);
    }
}

BOOST_AUTO_TEST_CASE(it_learns_what_no_line_can_separate) {
  const sayso::matrix<float> corners{{0.7F, 0.7F}, {0.7F, -0.7F}, {-0.7F, -0.7F}, {-0.7F, 0.7F}};
  std::vector<sayso::labelled_input> examples;
  for (std::size_t i = 0; i < 2000; ++i) examples.push_back({sayso::row_of(corners, i % 4), i % 2});
  const auto network = sayso::perceptron::train(examples, 2, {.hidden_units = 16, .batch_size = 4});
  const auto posteriors = network.posteriors(corners);
  for (std::size_t i = 0; i < 4; ++i) BOOST_TEST(posteriors(i, i % 2) > 0.9F);
  BOOST_CHECK_EXCEPTION(sayso::perceptron::train(examples, 1), std::invalid_argument,
                        support::mentions("class 1"));
}

BOOST_AUTO_TEST_SUITE_END()

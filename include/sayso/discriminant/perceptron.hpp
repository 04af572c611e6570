// A classifier with one hidden layer: softmax(max(0, x H + b) O).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sayso/core/random.hpp"
#include "sayso/detail/linear_algebra.hpp"

namespace sayso {

struct perceptron_options {
  std::size_t hidden_units = 128;
  std::size_t batch_size = 128;
  double learning_rate = 0.006;  ///< at the start; it falls to 0
  double weight_decay = 0.05;
  std::uint64_t seed = 0;
};

/// One input, not owned, and its class.
struct labelled_input {
  std::span<const float> values;
  std::size_t label = 0;
};

class perceptron {
 public:
  struct stored {
    matrix<float> hidden{};  ///< inputs x units
    matrix<float> bias{};    ///< 1 x units
    matrix<float> output{};  ///< units x classes

    static void fields(auto& self, auto&& visit) {
      visit("hidden", self.hidden);
      visit("bias", self.bias);
      visit("output", self.output);
    }
  };

  explicit perceptron(stored values) : stored_(std::move(values)) {
    const std::size_t units = stored_.hidden.shape(1);
    require(stored_.bias.size() == units && stored_.output.shape(0) == units && stored_.output.size() > 0,
            "the perceptron's layers do not match");
  }

  /// Minimises the cross-entropy by AdamW, in one pass over the examples in the order given. Each input's
  /// length should be about 1.
  [[gnu::noinline]] static perceptron train(std::span<const labelled_input> examples, std::size_t classes,
                                            const perceptron_options& options = {}) {
    require(options.batch_size >= 1 && examples.size() >= options.batch_size, "a batch of ",
            options.batch_size, " cannot be made of ", examples.size(), " examples");
    const std::size_t inputs = examples.front().values.size();
    const auto root = [](std::size_t count) { return std::sqrt(static_cast<double>(count)); };
    random_source random(options.seed);
    perceptron model(
        {random_matrix(inputs, options.hidden_units, 1, random), zero_matrix(1, options.hidden_units),
         random_matrix(options.hidden_units, classes, 0.1 / root(options.hidden_units), random)});
    auto& [hidden, bias, output] = model.stored_;
    adam hidden_steps(hidden, root(inputs));
    adam bias_steps(bias, 1);
    adam output_steps(output, 1);

    const std::size_t steps = examples.size() / options.batch_size;
    auto batch = zero_matrix(options.batch_size, inputs);
    for (std::size_t step = 0; step < steps; ++step) {
      const auto drawn = examples.subspan(step * options.batch_size, options.batch_size);
      for (std::size_t i = 0; i < drawn.size(); ++i) {
        require(drawn[i].values.size() == inputs && drawn[i].label < classes, "an example has ",
                drawn[i].values.size(), " values and class ", drawn[i].label, ", for ", inputs,
                " inputs and ", classes, " classes");
        std::copy_n(drawn[i].values.data(), inputs, row_of(batch, i).data());
      }
      const stored slopes = model.gradient(batch, drawn);
      const double rate =
          options.learning_rate * static_cast<double>(steps - step) / static_cast<double>(steps);
      hidden_steps.take(hidden, slopes.hidden, rate, options.weight_decay);
      bias_steps.take(bias, slopes.bias, rate, options.weight_decay);
      output_steps.take(output, slopes.output, rate, options.weight_decay);
    }
    return model;
  }

  /// Rows x classes.
  [[nodiscard]] matrix<float> posteriors(const matrix<float>& inputs) const {
    return softmax(detail::product(activations(inputs), stored_.output));
  }

  /// The derivatives of the sum of -log P(label | input), in the shape of the parameters.
  [[nodiscard]] stored gradient(const matrix<float>& inputs, std::span<const labelled_input> labels) const {
    const auto active = activations(inputs);
    auto errors = softmax(detail::product(active, stored_.output));
    for (std::size_t i = 0; i < labels.size(); ++i) row_of(errors, i)[labels[i].label] -= 1;

    auto backwards = zero_matrix(classes(), active.shape(1));
    for (std::size_t unit = 0; unit < active.shape(1); ++unit)
      for (std::size_t k = 0; k < classes(); ++k)
        row_of(backwards, k)[unit] = row_of(stored_.output, unit)[k];
    auto blame = detail::product(errors, backwards);
    auto bias = zero_matrix(1, active.shape(1));
    for (std::size_t i = 0; i < labels.size(); ++i)
      for (std::size_t unit = 0; unit < bias.size(); ++unit)
        bias.data()[unit] += row_of(blame, i)[unit] *= static_cast<float>(row_of(active, i)[unit] > 0);
    return {detail::transposed_product(inputs, blame), std::move(bias),
            detail::transposed_product(active, errors)};
  }

  [[nodiscard]] std::size_t classes() const { return stored_.output.shape(1); }
  [[nodiscard]] const stored& parameters() const { return stored_; }

 private:
  /// Steps of about `rate` times the weights' `scale`, whatever the size of the gradient.
  class adam {
   public:
    adam(const matrix<float>& weights, double scale)
        : mean_(weights.size()), square_(weights.size()), scale_(scale) {}

    void take(matrix<float>& weights, const matrix<float>& slopes, double rate, double decay) {
      unseen_ *= 0.99;
      const auto length = static_cast<float>(rate * scale_ * std::sqrt(1 - unseen_));
      const auto kept = static_cast<float>(1 - rate * decay);
      for (std::size_t i = 0; i < mean_.size(); ++i) {
        const float slope = slopes.data()[i] + 1e-12F;  // the moments of a dead unit never turn denormal
        mean_[i] += 0.1F * (slope - mean_[i]);
        square_[i] += 0.01F * (slope * slope - square_[i]);
        weights.data()[i] = kept * weights.data()[i] - length * mean_[i] / (std::sqrt(square_[i]) + 1e-8F);
      }
    }

   private:
    std::vector<float> mean_;
    std::vector<float> square_;
    double scale_;
    double unseen_ = 1;  // the share of `square_` that is still its initial 0
  };

  static matrix<float> random_matrix(std::size_t rows, std::size_t columns, double deviation,
                                     random_source& random) {
    auto result = zero_matrix(rows, columns);
    for (float& value : result.storage()) value = static_cast<float>(deviation * random.normal());
    return result;
  }

  static matrix<float> softmax(matrix<float> scores) {
    for (std::size_t i = 0; i < scores.shape(0); ++i) {
      const auto row = row_of(scores, i);
      const float highest = *std::max_element(row.data(), row.data() + row.size());
      float total = 0;
      for (float& each : row) total += each = std::exp(std::max(each - highest, -30.0F));
      for (float& each : row) each /= total;
    }
    return scores;
  }

  [[nodiscard]] matrix<float> activations(const matrix<float>& inputs) const {
    if (inputs.shape(1) != stored_.hidden.shape(0))
      throw unusable_input(reason::wrong_dimension, "an input has ", inputs.shape(1),
                           " values, and the perceptron takes ", stored_.hidden.shape(0));
    auto sums = detail::product(inputs, stored_.hidden);
    for (std::size_t i = 0; i < sums.shape(0); ++i)
      for (const float* bias = stored_.bias.data(); float& sum : row_of(sums, i))
        sum = std::max(sum + *bias++, 0.0F);
    return sums;
  }

  stored stored_;
};

}  // namespace sayso

// How any verifier decides, whatever its scorer.
#pragma once

#include <optional>
#include <string>

namespace sayso {

enum class threshold_rule {
  false_accept,    ///< a false-accept rate, measured on held-out background speakers
  training_takes,  ///< Pandit et al.: the worst score of a take. Too strict, as the takes are inside the
                   ///< model
  leave_one_out,   ///< the worst score of a take against a model of the other takes
};

struct decision_options {
  threshold_rule threshold = threshold_rule::false_accept;
  double false_accept = 0.01;
  std::string lineage{};  ///< worlds that share this name succeed each other: see io::load_speaker

  static void fields(auto& self, auto&& visit) {
    visit("threshold", self.threshold);
    visit("false_accept", self.false_accept);
    visit("lineage", self.lineage);
  }
};

struct verify_options {
  std::optional<double> false_accept{};  ///< in place of the rate given at training
};

}  // namespace sayso

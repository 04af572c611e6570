// Your own distance beside the shipped ones: compare_policies [LIST], where LIST has path, speaker and text.
#include <iostream>
#include <string_view>
#include <vector>

#include "sayso/io/list.hpp"
#include "support/policy_race.hpp"
#include "support/synthetic_voices.hpp"

struct fourth_power {
  static constexpr std::string_view name = "fourth-power";

  static auto term(auto b, auto a) { return sayso::squared((b - a) * (b - a)); }
};

int main(int argc, char** argv) {
  if (argc < 2) std::cout << "These voices are synthetic. Name a list of recordings for real error rates.\n";
  const policy_race race(argc < 2
                             ? synthetic::background({"open sesame"})
                             : sayso::io::load_utterances(sayso::io::read_list(argv[1], {"speaker"}), 8000));

  const double error = race.run<fourth_power>();
  race.run<sayso::squared_euclidean>();
  race.run<sayso::weighted_euclidean>();
  race.run<sayso::cosine>();
  race.run<sayso::cosine, sayso::symmetric1>();
  return error < 0.25 ? 0 : 1;
}

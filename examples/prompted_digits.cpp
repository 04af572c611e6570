// Prompted digit strings: enrol once, then ask for new digits in a new order at each attempt.
#include <iostream>
#include <string>
#include <vector>

#include "sayso/verification/hmm_verifier.hpp"
#include "support/synthetic_voices.hpp"

int main() {
  const std::vector<std::string> strings{"one two three four", "four two one three", "three one four two",
                                         "two four three one", "four three two one"};
  const std::vector<sayso::utterance> background = synthetic::background(strings, 12, 1);
  const synthetic::voice owner(1);
  const synthetic::voice stranger(5);
  const std::vector takes{owner.say(strings[0]), owner.say(strings[1]), owner.say(strings[2])};
  const sayso::recording answer = owner.say("two one four").speech;

  const auto world = sayso::hmm_verifier<>::train(background);
  const auto alice = world.enrol(takes);
  const sayso::verdict prompted = world.verify(alice, {answer, "two one four"});
  const sayso::verdict replayed = world.verify(alice, {answer, "four three one"});

  const sayso::verdict other = world.verify(alice, stranger.say("two one four"));
  std::cout << "the owner: " << name_of(prompted.outcome)
            << "\na replay of that, at the next prompt: " << name_of(replayed.outcome)
            << "\na stranger: " << name_of(other.outcome) << '\n';
  return prompted.accepted() && !replayed.accepted() && !other.accepted() ? 0 : 1;
}

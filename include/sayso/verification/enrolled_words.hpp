#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "sayso/core/grouping.hpp"
#include "sayso/verification/scorer.hpp"

namespace sayso {

/// How often a speaker's takes say each word. A take with no text says one unnamed word.
class enrolled_words {
 public:
  using counts = detail::counts_by_key;

  enrolled_words() = default;
  explicit enrolled_words(counts times_said) : times_said_(std::move(times_said)) {}

  /// `phrase` is as `phrase_of` gives it, here and below.
  [[gnu::noinline]] void add(std::string_view phrase) {
    for_each_word(phrase, [this](std::string_view word) { ++times_said_[std::string(word)]; });
  }

  [[nodiscard]] bool cover(std::string_view phrase) const { return takes_of(phrase) > 0; }

  /// The mean number of takes of the phrase's words, or 0 if one of them has none.
  [[nodiscard]] double takes_of(std::string_view phrase) const {
    double words = 0;
    double takes = 0;
    bool complete = true;
    for_each_word(phrase, [&](std::string_view word) {
      const auto found = times_said_.find(word);
      complete = complete && found != times_said_.end();
      if (complete) takes += static_cast<double>(found->second);
      ++words;
    });
    return complete ? takes / words : 0;
  }

  [[nodiscard]] const counts& parameters() const { return times_said_; }

 private:
  template <std::invocable<std::string_view> Visit>
  static void for_each_word(std::string_view phrase, const Visit& visit) {
    for (std::size_t space = 0; (space = phrase.find(' ')) != std::string_view::npos;
         phrase.remove_prefix(space + 1))
      visit(phrase.substr(0, space));
    visit(phrase);
  }

  counts times_said_;
};

/// How many takes stand behind a trial: for a prompted scorer, the takes of each prompted word.
template <scorer S>
double takes_behind(const enrolled_words& words, std::size_t takes, std::string_view prompt) {
  return prompted<S> ? words.takes_of(prompt) : static_cast<double>(takes);
}

}  // namespace sayso

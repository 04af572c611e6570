#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sayso/core/utterance.hpp"
#include "sayso/hmm/word_model.hpp"

namespace sayso {

/// The words of a text. An empty text is one word with an empty name: an unnamed pass-phrase.
inline std::vector<std::string> spoken_words(std::string_view text) {
  auto words = words_of(text);
  if (words.empty()) return std::vector<std::string>(1);
  return words;
}

/// A vocabulary's models.
template <std::floating_point T = float>
struct word_models {
  std::map<std::string, word_model<T>> words{};
  std::optional<word_model<T>> silence{};  ///< may come before, between and after words

  [[nodiscard]] const word_model<T>& at(const std::string& word) const {
    const auto found = words.find(word);
    if (found != words.end()) return found->second;
    if (word.empty())
      throw unusable_input(reason::unknown_word, "the text is missing, and the word models need it");
    throw unusable_input(reason::unknown_word, "there is no model of the word \"", word,
                         "\": the background lacks it");
  }

  static void fields(auto& self, auto&& visit) {
    visit("words", self.words);
    visit("silence", self.silence);
  }
};

}  // namespace sayso

#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "sayso/core/audio.hpp"
#include "sayso/core/frozen.hpp"
#include "sayso/core/matrix.hpp"

namespace sayso {

/// A recording as audio, or as features computed elsewhere. Copies share the data, which never changes.
class recording {
 public:
  using content = std::variant<audio, matrix<float>>;

  recording() = default;
  explicit recording(content data) : data_(std::move(data)) {}
  recording(audio sound) : recording(content(std::in_place_index<0>, std::move(sound))) {}
  template <expression E>
  recording(const E& features) : recording(content(std::in_place_index<1>, to_matrix<float>(features))) {}

  /// Null when the recording holds features.
  [[nodiscard]] const audio* sound() const { return std::get_if<audio>(&*data_); }
  /// Null when the recording holds audio.
  [[nodiscard]] const matrix<float>* features() const { return std::get_if<matrix<float>>(&*data_); }

  [[nodiscard]] const content& parameters() const { return *data_; }

 private:
  frozen<content> data_;
};

/// A recording and what is known about it. Only a background needs `speaker`.
struct utterance {
  recording speech;
  std::string text{};     ///< the words said, or prompted; empty for an unnamed pass-phrase
  std::string speaker{};  ///< on a take, keeps a background speaker of that name out of the cohort
  std::string session{};  ///< a speaker's recordings from one day and device share a session

  static void fields(auto& self, auto&& visit) {
    visit("speech", self.speech);
    visit("text", self.text);
    visit("speaker", self.speaker);
    visit("session", self.session);
  }
};

/// The words of a text, split at white space and commas, with ASCII letters in lower case.
inline std::vector<std::string> words_of(std::string_view text) {
  constexpr std::string_view separators = " \t\r\n,";
  std::vector<std::string> words;
  for (auto begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, begin);
    std::string word(text.substr(begin, end - begin));
    for (char& letter : word)
      if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    words.push_back(word);
    begin = text.find_first_not_of(separators, end);
  }
  return words;
}

/// The form in which texts are compared: their words, joined by single spaces.
inline std::string phrase_of(std::string_view text) {
  std::string phrase;
  for (const auto& word : words_of(text)) phrase.append(phrase.empty() ? "" : " ").append(word);
  return phrase;
}

}  // namespace sayso

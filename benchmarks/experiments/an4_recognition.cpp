// Trains word models on the train part of AN4's connected digits, and recognises its test part.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "protocol_lists.hpp"
#include "sayso/features/accelerations.hpp"
#include "sayso/verification/scorers/word_segmenter.hpp"

namespace {

/// The fewest substitutions, insertions and deletions between two texts.
std::size_t word_errors(const std::vector<std::string>& said, const std::vector<std::string>& heard) {
  std::vector<std::size_t> row(heard.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const auto& word : said) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j)
      diagonal = std::exchange(
          row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (word == heard[j - 1] ? 0 : 1)}));
  }
  return row.back();
}

void report(const char* title, const std::vector<sayso::utterance>& train,
            const std::vector<sayso::utterance>& test, const sayso::word_model_options& options) {
  // The higher cepstra of a verifier's front end say more of the speaker than of the words.
  using front_end =
      sayso::front_end<sayso::mel_cepstra, sayso::mean_normalisation, sayso::deltas_and_accelerations>;
  const auto segmenter =
      sayso::word_segmenter<front_end>::train(train, front_end({.cepstra = {.count = 12}}), options);
  std::size_t words = 0;
  std::size_t errors = 0;
  for (const auto& spoken : test) {
    const auto heard = sayso::recognise(
        segmenter.models(), sayso::features_of(segmenter.front(), spoken.speech), {.word_penalty = 40});
    words += sayso::words_of(spoken.text).size();
    errors += word_errors(sayso::words_of(spoken.text), sayso::words_of(heard.text()));
  }
  std::printf("%s: %zu errors in %zu words, accuracy %.1f%%\n", title, errors, words,
              100 - 100 * static_cast<double>(errors) / static_cast<double>(words));
}

}  // namespace

int main() try {
  const auto list = experiments::corpora_folder() / "an4.tsv";
  sayso::io::table_reader roles(list, {.required = {"role"}});
  std::vector<sayso::utterance> train;
  std::vector<sayso::utterance> test;
  for (const auto& entry : sayso::io::read_list(list)) {
    roles.next();
    (roles.text(roles.column("role")) == "test" ? test : train).push_back(sayso::io::load_utterance(entry));
  }
  report("size from the data", train, test, {.frames_per_component = 50});
  report("6 states x 16 Gaussians", train, test, sayso::li_word_models);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sayso/hmm/profile.hpp"
#include "sayso/verification/scorers/word_population.hpp"
#include "sayso/verification/scorers/word_segmenter.hpp"

namespace sayso {

/// The u of eq. 7.
enum class word_weighting {
  unit,     ///< as in the paper's experiments
  learned,  ///< by how well the word tells background speakers apart; 1 where too few repeat it
};

/// The Type 2 classifier of Li et al.: a linear discriminant for each word of a speaker, on the word's
/// mixture-likelihood profile under the speaker-independent models.
template <covariance_policy Covariance = ridge_covariance, feature_extractor FrontEnd = lpc_front_end>
class nda_scorer {
 public:
  static constexpr std::string_view name = "nda";
  static constexpr bool reads_prompts = true;
  static constexpr std::size_t max_profile_size = 1024;

  struct options {
    FrontEnd front_end{};
    word_model_options models = li_word_models;
    Covariance covariance{};
    bool normalise = true;  ///< eq. 5; without it, the score is plain LDA's
    word_weighting weighting = word_weighting::unit;
    /// If not 0, only each speaker's first so many takes of a word give R_I, and the rest give R_CI, as the
    /// paper's rosters B_s and B_m do.
    std::size_t impostor_takes = 0;
  };

  struct prepared {
    std::vector<std::pair<std::string, std::vector<double>>> profiles;  ///< of each word in turn
    double phrase_score = 0;

    static void fields(auto& self, auto&& visit) {
      visit("profiles", self.profiles);
      visit("phrase_score", self.phrase_score);
    }
  };

  /// For each word, the weights and then the offset. They apply to a profile less the impostors' mean, so
  /// that floats are precise enough.
  using speaker_model = std::map<std::string, vector<float>>;

  /// A word that fewer than 2 speakers say has no impostors, and cannot be enrolled.
  static nda_scorer train(std::span<const utterance> background, const options& settings = {},
                          const execution& context = {}) {
    nda_scorer world;
    world.segmenter_ =
        word_segmenter<FrontEnd>::train(background, settings.front_end, settings.models, context);
    world.covariance_ = settings.covariance;
    world.normalise_ = settings.normalise;
    std::map<std::string, double> reliabilities;
    for (const auto& [word, speakers] : world.profiles_by_word(background, context)) {
      if (speakers.size() < 2) continue;
      const std::size_t size = speakers.front().shape(1);
      require(size <= max_profile_size, "the model of \"", word, "\" has ", size,
              " Gaussians, and NDA takes at most ", max_profile_size);
      world.populations_[word] = detail::word_population::of(speakers, settings.impostor_takes);
      if (settings.weighting == word_weighting::unit) continue;
      if (const auto slope = detail::word_reliability(speakers, settings.covariance, settings.impostor_takes))
        reliabilities[word] = *slope;
    }
    require(!world.populations_.empty(),
            "the background is too small: NDA needs a word that at least 2 speakers say");
    double mean = 0;
    for (const auto& [word, slope] : reliabilities) mean += slope / static_cast<double>(reliabilities.size());
    for (const auto& [word, slope] : reliabilities) world.populations_[word].weight = slope / mean;
    return world;
  }

  [[nodiscard]] prepared prepare(const utterance& spoken) const {
    const auto speech = segmenter_.segment(spoken);
    const text_fit fit = segmenter_.fit_of(speech);
    return {profiles_of(speech), std::ranges::min(fit.words) + fit.worst_pause};
  }

  [[nodiscard]] speaker_model enrol(std::span<const prepared> takes) const {
    require(!takes.empty(), "enrolment needs at least one take");
    std::map<std::string, std::vector<double>> rows_of_word;
    for (const auto& take : takes)
      for (const auto& [word, profile] : take.profiles) append(rows_of_word[word], profile);
    speaker_model speaker;
    for (const auto& [word, rows] : rows_of_word) {
      const auto& [impostors, group, weight] = population_of(word);
      const std::size_t size = impostors.size();
      const moments targets = moments_of({rows.data(), rows.size() / size, size});
      const auto line = normalise_ ? fit_nda(targets, impostors, covariance_, group)
                                   : fit_lda(targets, impostors, covariance_, group);
      auto& stored = speaker[word] = zero_vector(size + 1);
      for (std::size_t i = 0; i < size; ++i) stored(i) = static_cast<float>(line.weights[i]);
      stored(size) = static_cast<float>(line(impostors.mean));
    }
    return speaker;
  }

  /// Eq. 7.
  [[nodiscard]] evidence score(const speaker_model& speaker, const prepared& attempt) const {
    double sum = 0;
    for (const auto& [word, profile] : attempt.profiles) {
      const vector<float>& line = detail::enrolled(speaker, word);
      const auto& [impostors, group, weight] = population_of(word);
      require(line.size() == profile.size() + 1 && impostors.size() == profile.size(),
              "the speaker's model of \"", word, "\" does not fit this world");
      double score = line(profile.size());
      for (std::size_t i = 0; i < profile.size(); ++i) score += line(i) * (profile[i] - impostors.mean[i]);
      sum += weight * score;
    }
    return {sum / static_cast<double>(attempt.profiles.size()), attempt.phrase_score};
  }

  [[nodiscard]] double word_weight(const std::string& word) const { return population_of(word).weight; }
  [[nodiscard]] const word_segmenter<FrontEnd>& segmenter() const { return segmenter_; }

  static void fields(auto& self, auto&& visit) {
    visit("segmenter", self.segmenter_);
    visit("covariance", self.covariance_);
    visit("normalise", self.normalise_);
    visit("populations", self.populations_);
  }

 private:
  static void append(std::vector<double>& rows, const std::vector<double>& profile) {
    rows.insert(rows.end(), profile.begin(), profile.end());
  }

  [[nodiscard]] const detail::word_population& population_of(const std::string& word) const {
    const auto found = populations_.find(word);
    if (found == populations_.end() || found->second.impostors.size() == 0)
      throw unusable_input(reason::unknown_word, "too few background speakers say \"", word, '"');
    return found->second;
  }

  [[nodiscard]] auto profiles_of(const typename word_segmenter<FrontEnd>::segmented& speech) const {
    decltype(prepared::profiles) profiles;
    for (const aligned_word& each : speech.alignment.words)
      profiles.emplace_back(each.word,
                            likelihood_profile(segmenter_.models().at(each.word), speech.features, each));
    return profiles;
  }

  /// For each word, a matrix for each speaker who says it.
  [[nodiscard]] auto profiles_by_word(std::span<const utterance> background, const execution& context) const {
    const auto profiles = context.map("profiles", background.size(), [&](std::size_t i) {
      return if_usable([&] { return profiles_of(segmenter_.segment(background[i])); })
          .value_or(decltype(prepared::profiles){});
    });
    std::map<std::pair<std::string, std::string>, std::vector<double>> rows_of;
    std::map<std::string, std::size_t> sizes;
    for (std::size_t i = 0; i < background.size(); ++i) {
      for (const auto& [word, profile] : profiles[i]) {
        append(rows_of[{word, background[i].speaker}], profile);
        sizes[word] = profile.size();
      }
    }
    std::map<std::string, std::vector<matrix<double>>> result;
    for (const auto& [key, rows] : rows_of) {
      const std::size_t size = sizes[key.first];
      result[key.first].push_back(to_matrix(frames_view(rows.data(), rows.size() / size, size)));
    }
    return result;
  }

  word_segmenter<FrontEnd> segmenter_;
  Covariance covariance_{};
  bool normalise_ = true;
  std::map<std::string, detail::word_population> populations_;
};

}  // namespace sayso

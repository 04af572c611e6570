// Times DTW compositions on the same speech, and shows each one's error rate beside its speed.
#pragma once

#include <chrono>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "sayso/dtw.hpp"
#include "sayso/evaluation.hpp"
#include "sayso/features/presets.hpp"
#include "sayso/verification/scorer.hpp"

/// Every take is tried against every other take of its phrase, by its raw normalised cost. Every second
/// speaker is kept out of those trials, and learnt distances are fitted on them.
class policy_race {
  using series = sayso::matrix<float>;

 public:
  explicit policy_race(const std::vector<sayso::utterance>& speech) {
    std::map<std::string, std::size_t> speakers;
    std::map<std::pair<std::size_t, std::string>, std::vector<series>> for_fitting;
    for (const sayso::utterance& spoken : speech) {
      const std::size_t speaker = speakers.try_emplace(spoken.speaker, speakers.size()).first->second;
      const auto features = sayso::if_usable([&] { return features_of(front_end_, spoken.speech); });
      if (features && speaker % 2 == 0) {
        phrases_[spoken.text].takes.push_back(*features);
        phrases_[spoken.text].speakers.push_back(speaker);
      } else if (features) {
        for_fitting[{speaker, spoken.text}].push_back(*features);
      }
    }
    for (const auto& [key, takes] : for_fitting) {
      const series rows =
          aligned_differences(sayso::dtw<sayso::squared_euclidean, sayso::slanted_band>{}, takes);
      differences_.insert(differences_.end(), rows.data(), rows.data() + rows.size());
    }
  }

  /// Prints a line, and returns the equal error rate.
  template <sayso::distance_policy Distance, sayso::warping_policy Warping = sayso::slanted_band>
  double run(Distance distance = {}, const Warping& warping = {}) const {
    if constexpr (sayso::learnt_distance<Distance>) {
      const std::size_t width = front_end_.dimension();
      distance = Distance::fit(sayso::frames_view(differences_.data(), differences_.size() / width, width));
    }
    const sayso::dtw warp(distance, warping);
    std::vector<double> targets;
    std::vector<double> impostors;
    std::chrono::duration<double> spent{};
    double pairs = 0;
    for (const auto& [text, said] : phrases_) {
      const auto start = std::chrono::steady_clock::now();
      const auto costs = warp.cross_distances(said.takes, said.takes);
      spent += std::chrono::steady_clock::now() - start;
      pairs += static_cast<double>(costs.size() * costs.size());
      for (std::size_t i = 0; i < costs.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
          (said.speakers[i] == said.speakers[j] ? targets : impostors).push_back(-costs[i][j].normalised);
    }
    const double error = sayso::equal_error_rate({targets, impostors});
    std::cout << std::left << std::setw(20) << Distance::name << std::setw(24) << Warping::name << std::right
              << std::fixed << std::setprecision(1) << "EER" << std::setw(6) << 100 * error << '%'
              << std::setprecision(0) << std::setw(10) << pairs / spent.count() << " pairs/s\n";
    return error;
  }

 private:
  struct phrase {
    std::vector<series> takes;
    std::vector<std::size_t> speakers;
  };

  sayso::mel_front_end front_end_;
  std::map<std::string, phrase> phrases_;
  std::vector<float> differences_;
};

// Where in an attempt it parts from the enrolled takes. The picture uses plain mel cepstra whatever the
// system, so it explains a verdict without being the score itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "plot.hpp"
#include "sayso/dtw.hpp"
#include "sayso/features/presets.hpp"

namespace cli::report {

struct timed_series {
  sayso::matrix<float> features;
  std::vector<double> times;  ///< seconds for audio, frames for features

  explicit timed_series(const sayso::recording& speech) {
    if (const sayso::audio* sound = speech.sound()) {
      auto located =
          sayso::mel_front_end({.sample_rate_hz = sound->sample_rate_hz, .refuse_narrow_band = false})
              .locate(*sound);
      features = std::move(located.features);
      for (const std::size_t centre : located.centres)
        times.push_back(static_cast<double>(centre) / sound->sample_rate_hz);
    } else {
      features = *speech.features();
      for (std::size_t frame = 0; frame < features.shape(0); ++frame)
        times.push_back(static_cast<double>(frame));
    }
  }
};

struct traced_alignment {
  double cost = 0;
  std::vector<point> path;   ///< attempt's time, take's time
  std::vector<point> costs;  ///< attempt's time, cosine distance averaged over nearby cells

  traced_alignment(const timed_series& attempt, const timed_series& take) {
    const sayso::dtw<sayso::cosine> aligner;
    const sayso::alignment match = aligner.align(attempt.features, take.features);
    cost = match.cost.normalised;
    std::vector<double> running{0};
    for (const auto& [a, b] : match.path) {
      path.push_back({attempt.times[a], take.times[b]});
      const auto frame = [](const timed_series& of, std::size_t at) {
        return sayso::frames_view(of.features).slice(at, at + 1);
      };
      running.push_back(running.back() + aligner.distance(frame(attempt, a), frame(take, b)).raw);
    }
    constexpr std::size_t reach = 4;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const std::size_t begin = i - std::min(i, reach);
      const std::size_t end = std::min(i + reach + 1, path.size());
      costs.push_back({path[i].x, (running[end] - running[begin]) / static_cast<double>(end - begin)});
    }
  }
};

inline std::string alignment_plot(std::span<const sayso::utterance> takes, const sayso::utterance& attempt,
                                  const std::string& verdict) {
  const timed_series tried(attempt.speech);
  std::vector<timed_series> enrolled;
  std::vector<traced_alignment> traces;
  for (const auto& take : takes) traces.emplace_back(tried, enrolled.emplace_back(take.speech));
  const auto closest = static_cast<std::size_t>(
      std::ranges::min_element(traces, {}, &traced_alignment::cost) - traces.begin());
  const traced_alignment& trace = traces[closest];
  const std::string unit = attempt.speech.sound() ? " (s)" : " (frames)";

  plot costs{.title = "Cost along the alignment",
             .x = {"Attempt" + unit},
             .y = {.title = "Cosine distance", .low = 0},
             .data = {{"", trace.costs}}};
  if (const std::size_t other = (closest + 1) % takes.size();
      other != closest && takes[other].text == takes[closest].text) {
    const auto between = traced_alignment(enrolled[closest], enrolled[other]).costs;
    double mean = 0;
    for (const point& each : between) mean += each.y / static_cast<double>(between.size());
    costs.y_rules = {{"between two takes", mean}};
  }
  const plot path{.title = verdict,
                  .x = {"Attempt" + unit},
                  .y = {sayso::message("Take ", closest + 1, ", the closest", unit)},
                  .data = {{"", trace.path}, {"", {trace.path.front(), trace.path.back()}, mark::guide}}};
  return svg({path, costs}, {.width = 720, .height = 320, .columns = 1}).source();
}

}  // namespace cli::report

// Turns blocks of trials into rows of scores.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "open_world.hpp"
#include "sayso/io/list.hpp"
#include "sayso/io/table_row.hpp"
#include "sayso/verification/intake.hpp"
#include "trial_cache.hpp"

namespace cli {

/// A recording and its prompt, on which the cohort and the cut into words depend.
struct attempt_key {
  std::string file;
  double start_seconds = 0;
  std::optional<double> end_seconds;
  std::string text;

  auto operator<=>(const attempt_key&) const = default;
};

struct pending_trial {
  trial_cache<std::string>::handle speaker;
  trial_cache<attempt_key>::handle attempt;
  std::string path;
};

/// Trials, and the speakers and attempts that they are the first to need.
struct trial_block {
  std::vector<pending_trial> trials;
  trial_cache<std::string>::handles new_speakers;
  trial_cache<attempt_key>::handles new_attempts;

  [[nodiscard]] std::size_t new_entries() const { return new_speakers.size() + new_attempts.size(); }
};

/// Blocks are scored in the order in which they were filled. While one is scored, another thread may call
/// `expect`, `add` and `release` for the others.
class trial_scorer {
 public:
  trial_scorer(std::unique_ptr<world> model_of_world, std::vector<sayso::io::list_entry> takes,
               const sayso::verify_options& settings, sayso::execution context)
      : world_(std::move(model_of_world)),
        rate_(world_->summary().sample_rate_hz),
        settings_(settings),
        context_(std::move(context)) {
    for (auto& take : takes) {
      auto& model = models_[take.model];
      model.texts.push_back({{}, sayso::phrase_of(take.text)});
      model.takes.push_back(std::move(take));
    }
  }

  void expect(const sayso::io::list_entry& trial) {
    speakers_.expect(trial.model);
    attempts_.expect(key_of(trial));
  }

  void add(sayso::io::list_entry trial, trial_block& block) {
    block.trials.push_back({speakers_.request(trial.model, block.new_speakers),
                            attempts_.request(key_of(trial), block.new_attempts), std::move(trial.path)});
  }

  /// The table's rows for these trials.
  std::string score(const trial_block& block) {
    const std::size_t speakers = block.new_speakers.size();
    context_.for_each("", block.new_entries(), [&](std::size_t i) {
      if (i < speakers)
        trial_cache<std::string>::fill(block.new_speakers[i],
                                       [&](const auto& model) { return enrol(model); });
      else
        trial_cache<attempt_key>::fill(block.new_attempts[i - speakers],
                                       [&](const auto& key) { return prepare(key); });
    });
    for (const auto& made : block.new_speakers)
      if (made->second.error) warn("model ", made->first, ": ", made->second.error->what());
    for (const auto& made : block.new_attempts)
      if (made->second.error) warn("attempt ", made->first.file, ": ", made->second.error->what());

    constexpr std::size_t run_length = 16;
    const auto runs =
        context_.map("", (block.trials.size() + run_length - 1) / run_length, [&](std::size_t run) {
          const auto rest = std::span(block.trials).subspan(run * run_length);
          return score_run(rest.first(std::min(rest.size(), run_length)));
        });
    std::string rows;
    for (const auto& run : runs) {
      rows += run.rows;
      unscorable_ += run.unscorable;
      extrapolated_ = extrapolated_ || run.extrapolated;
    }
    return rows;
  }

  /// Drops the speakers and attempts whose last use was in this block.
  void release(const trial_block& scored) {
    for (const auto& trial : scored.trials) {
      speakers_.release(trial.speaker);
      attempts_.release(trial.attempt);
    }
  }

  void warn_of_doubts(std::size_t trials) const {
    if (unscorable_ > 0)
      warn(unscorable_, " of ", trials, " trials are unscorable; the column `reason` says why");
    if (extrapolated_) warn_of_extrapolation(*world_);
  }

  static std::string header() {
    return sayso::io::table_row("model", "path", "score", "decision", "threshold", "speaker_score",
                                "phrase_score", "reason");
  }

 private:
  struct listed_model {
    std::vector<sayso::io::list_entry> takes;
    std::vector<sayso::utterance> texts;  // the takes without their audio
  };

  struct scored_run {
    std::string rows;
    std::size_t unscorable = 0;
    bool extrapolated = false;
  };

  [[nodiscard]] attempt_key key_of(const sayso::io::list_entry& trial) const {
    std::string text = sayso::phrase_of(trial.text);
    if (const auto model = models_.find(trial.model); text.empty() && model != models_.end())
      text = sayso::with_enrolled_phrase({}, model->second.texts).text;
    return {trial.resolved.string(), trial.start_seconds, trial.end_seconds, std::move(text)};
  }

  [[nodiscard]] world::speaker enrol(const std::string& name) const {
    const auto model = models_.find(name);
    if (model == models_.end())
      throw sayso::unusable_input(sayso::reason::not_enrolled, "it is not in the enrolment list");
    auto takes = sayso::io::load_utterances(model->second.takes, rate_);
    if (auto speaker = sayso::if_usable([&] { return world_->enrol(takes); })) return *speaker;
    // One silent take should not cost a model all its trials.
    auto remarks = world_->review(takes);
    std::erase_if(remarks, [](const auto& remark) { return !remark.prevents_enrolment(); });
    if (remarks.size() == takes.size()) remarks.clear();
    std::ranges::reverse(remarks);
    for (const auto& remark : remarks) {
      warn("model ", name, ": ", model->second.takes[remark.take].path, " is left out: ", remark.explanation);
      takes.erase(takes.begin() + static_cast<std::ptrdiff_t>(remark.take));
    }
    return world_->enrol(takes);
  }

  [[nodiscard]] world::attempt prepare(const attempt_key& key) const {
    return world_->prepare(
        {sayso::io::read_recording(key.file, {rate_, key.start_seconds, key.end_seconds}), key.text});
  }

  [[nodiscard]] scored_run score_run(std::span<const pending_trial> trials) const {
    scored_run run;
    sayso::workspace scratch;
    for (const auto& trial : trials) {
      const auto& [model, speaker] = *trial.speaker;
      const auto& attempt = trial.attempt->second;
      const auto& error = speaker.error ? speaker.error : attempt.error;
      const sayso::verdict result = error ? sayso::verdict::unscorable(*error)
                                          : world_->verify(speaker.value, attempt.value, scratch, settings_);
      const auto if_scored = [&](double value) { return result.why ? std::nullopt : std::optional(value); };
      const std::string_view remark = result.cut_off ? "cut-off" : "";
      run.rows += sayso::io::table_row(model, trial.path, if_scored(result.score), name_of(result.outcome),
                                       if_scored(result.threshold), if_scored(result.speaker_score),
                                       result.phrase_score, result.why ? name_of(*result.why) : remark);
      run.unscorable += result.why ? 1 : 0;
      run.extrapolated = run.extrapolated || result.extrapolated;
    }
    return run;
  }

  std::unique_ptr<world> world_;
  int rate_;
  sayso::verify_options settings_;
  sayso::execution context_;
  std::map<std::string, listed_model> models_;
  trial_cache<std::string> speakers_;
  trial_cache<attempt_key> attempts_;
  std::size_t unscorable_ = 0;
  bool extrapolated_ = false;
};

}  // namespace cli

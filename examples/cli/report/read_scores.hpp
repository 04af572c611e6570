// Joins a score list to its trial list, a row at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sayso/core/utterance.hpp"
#include "sayso/io/table_reader.hpp"
#include "tally.hpp"

namespace cli::report {

class score_reader {
 public:
  explicit score_reader(const std::string& path)
      : table_(path, {.required = {"score"}, .kaldi_columns = {"model", "path", "score"}}) {
    if (!table_.is_kaldi()) return;
    while (table_.next())
      unordered_.push_back({key_of(table_.text(model_), table_.text(path_)), read_score()});
    std::ranges::stable_sort(unordered_, {}, &keyed_score::key);
  }

  /// Fills in the score and decision of the row that `trials` is at.
  void read(scored_trial& trial, const sayso::io::table_reader& trials) {
    if (table_.is_kaldi()) {
      const std::size_t key = key_of(trial.model, trial.path);
      const auto found = std::ranges::partition_point(unordered_, [key](const keyed_score& each) {
        return each.key < key || (each.key == key && each.is_used());
      });
      if (found == unordered_.end() || found->key != key)
        trials.refuse(table_.name(), " has no score for ", trial.model, ' ', trial.path);
      trial.score = std::exchange(found->score, std::numeric_limits<double>::quiet_NaN());
      return;
    }
    if (!table_.next()) trials.refuse(table_.name(), " ends before this trial; it needs one row for each");
    if ((model_ && table_.text(model_) != trial.model) || (path_ && table_.text(path_) != trial.path))
      table_.refuse("is for model '", table_.text(model_), "' and path '", table_.text(path_), "', but line ",
                    trials.line(), " of ", trials.name(), " is for '", trial.model, "' and '", trial.path,
                    "'; scores must be in the order of the trials");
    trial.score = read_score();
    if (decision_) trial.accepted = read_decision(trial.score);
  }

  void require_end(const sayso::io::table_reader& trials) {
    if (!std::ranges::all_of(unordered_, &keyed_score::is_used) || (!table_.is_kaldi() && table_.next()))
      throw sayso::unusable_input(sayso::reason::unreadable, table_.name(), ": has more rows than ",
                                  trials.name(), " has trials");
  }

 private:
  /// Kaldi's scores may come in any order. Only a hash of each row's names is kept.
  struct keyed_score {
    std::size_t key;
    double score;

    [[nodiscard]] bool is_used() const { return std::isnan(score); }
  };

  static std::size_t key_of(std::string_view model, std::string_view path) {
    const std::hash<std::string_view> hash;
    return std::rotl(hash(model), 1) ^ hash(path);
  }

  double read_score() {
    for (const std::string_view none : {"nan", "-nan", "NaN", "-inf"})
      if (table_.text(score_) == none) return sayso::unscorable_score;
    return table_.number(score_).value_or(sayso::unscorable_score);
  }

  [[nodiscard]] bool read_decision(double score) const {
    const std::string_view decision = table_.text(decision_);
    const bool scored = score != sayso::unscorable_score;
    if (decision != "accept" && decision != "reject" && decision != "unscorable")
      table_.refuse("the decision is '", decision, "', not accept, reject or unscorable");
    if (decision == (scored ? "unscorable" : "accept"))
      table_.refuse("the decision is '", decision, "', but there is ", scored ? "a" : "no", " score");
    return decision == "accept";
  }

  using column = sayso::io::table_reader::column_index;

  sayso::io::table_reader table_;
  column model_ = table_.column("model");
  column path_ = table_.column("path");
  column score_ = table_.column("score");
  column decision_ = table_.column("decision");
  std::vector<keyed_score> unordered_;
};

/// A threshold, if given, replaces the list's own decisions. Without a `claimed` column, a model is a
/// speaker.
inline tally read_scores(const std::string& trial_list, const std::string& score_list,
                         std::optional<double> threshold) {
  sayso::io::table_reader trials(
      trial_list, {.required = {"model", "path", "label"}, .kaldi_columns = {"model", "path", "label"}});
  const auto model = trials.column("model");
  const auto path = trials.column("path");
  const auto label = trials.column("label");
  const auto claimed = trials.column("claimed");
  score_reader scores(score_list);
  tally result;
  std::string label_as_written;
  std::string label_in_lower_case;
  while (trials.next()) {
    if (trials.filled(label) != label_as_written)
      label_in_lower_case = sayso::phrase_of(label_as_written = trials.text(label));
    scored_trial trial{trials.text(model), trials.text(path), label_in_lower_case,
                       trials.text(trials.text(claimed).empty() ? model : claimed)};
    if (trials.is_kaldi() && trial.label != target_label && trial.label != "nontarget")
      trials.refuse(
          "a list with no header is read as Kaldi's, whose third column is target or nontarget, not '",
          trial.label, '\'');
    scores.read(trial, trials);
    if (threshold) trial.accepted = trial.score != sayso::unscorable_score && trial.score >= *threshold;
    result.add(trial);
  }
  scores.require_end(trials);
  return result;
}

}  // namespace cli::report

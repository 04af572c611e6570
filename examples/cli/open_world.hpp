// --system and --world.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "command.hpp"
#include "sayso/evaluation/false_accept_curve.hpp"
#include "world.hpp"

namespace cli {

inline const std::map<std::string, system>& systems() {
  static const std::map<std::string, system> by_name{{"default", default_system()},
                                                     {"dtw", dtw_system()},
                                                     {"hmm", hmm_system()},
                                                     {"nda", nda_system()},
                                                     {"hybrid", hybrid_system()}};
  return by_name;
}

inline const std::map<std::string, sayso::threshold_rule>& threshold_rules() {
  static const std::map<std::string, sayso::threshold_rule> by_name{
      {"false-accept", sayso::threshold_rule::false_accept},
      {"training-takes", sayso::threshold_rule::training_takes},
      {"leave-one-out", sayso::threshold_rule::leave_one_out}};
  return by_name;
}

inline std::unique_ptr<world> open_world(const sayso::io::model_file& file) {
  file.require_kind("world");
  const auto found = systems().find(file.system());
  sayso::require(found != systems().end(), "the world model is of the system \"", file.system(),
                 "\", which this program lacks");
  return found->second.load(file);
}

/// An empty path, as from an unset shell variable, is an error and not the built-in model.
inline std::unique_ptr<world> open_world(const std::optional<std::string>& path) {
  return path ? open_world(sayso::io::model_file(*path)) : built_in_world();
}

inline void add_world(CLI::App& options, std::optional<std::string>& path) {
  options
      .add_option_function<std::string>(
          "--world", [&path](const std::string& given) { path = given; },
          "A world model from `sayso train` (default: the built-in one)")
      ->type_name("FILE");
}

inline void add_false_accept(CLI::App& options, sayso::verify_options& settings) {
  const auto set = [&settings](double rate) {
    sayso::require_rate(rate);
    settings.false_accept = rate;
  };
  options
      .add_option_function<double>("--false-accept", set,
                                   "The share of impostors to accept (default: as trained)")
      ->type_name("RATE");
}

inline void warn_of_extrapolation(const world& model) {
  warn("the background can measure false-accept rates down to ", 100 * model.summary().lowest_supported_rate,
       "% only, so this threshold is extrapolated; more background speakers would support it");
}

}  // namespace cli

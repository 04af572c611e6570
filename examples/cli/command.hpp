// What the commands share. A command ends by returning (exit status 0), by throwing `cli::rejected` (1) or by
// throwing anything else (2).
#pragma once

#include <CLI/CLI.hpp>
#include <filesystem>
#include <iostream>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "progress_bar.hpp"
#include "sayso/core/execution.hpp"
#include "sayso/core/tbb_executor.hpp"

namespace cli {

void add_train(CLI::App& program);
void add_enrol(CLI::App& program);
void add_verify(CLI::App& program);
void add_identify(CLI::App& program);
void add_score(CLI::App& program);
void add_evaluate(CLI::App& program);
void add_select(CLI::App& program);
void add_inspect(CLI::App& program);

struct rejected {};

using json = nlohmann::ordered_json;

/// A command and the arguments that its options fill in.
template <class Arguments>
struct command {
  CLI::App& options;
  Arguments& arguments;
};

template <class Arguments>
command<Arguments> add_command(CLI::App& program, const std::string& name, const std::string& summary,
                               const std::string& example, void (*run)(const Arguments&)) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App& options = *program.add_subcommand(name, summary);
  options.footer("Example:\n  " + example);
  options.callback([arguments, run] { run(*arguments); });
  return {options, *arguments};
}

inline void add_threads(CLI::App& options, int& threads) {
  options.add_option("--threads", threads, "Threads to use (default: every core)")
      ->check(CLI::Range(1, 4096));
}

inline void add_json(CLI::App& options, bool& as_json) {
  options.add_flag("--json", as_json, "Print the result as JSON");
}

/// `threads` threads (0 for every core), with a progress bar if standard error is a terminal.
inline sayso::execution execution_on(int threads) { return {sayso::tbb_executor(threads), progress_bar()}; }

/// Catches the slip of naming an input as the output, which would destroy it.
inline void require_not_an_input(const std::string& output, const std::vector<std::string>& inputs) {
  std::error_code missing;
  for (const auto& input : inputs)
    sayso::require(!std::filesystem::equivalent(output, input, missing), output,
                   " is an input, so it cannot be the output");
}

inline void print(const json& result) {
  std::cout << result.dump(2, ' ', false, json::error_handler_t::replace) << '\n';
}

template <class... Parts>
void warn(const Parts&... parts) {
  std::cerr << sayso::message(progress_bar::erase_line(), "sayso: warning: ", parts..., '\n');
}

}  // namespace cli

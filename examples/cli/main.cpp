// The `sayso` program: an ordinary user of the library.
#include <exception>
#include <iostream>

#include "command.hpp"

namespace {

constexpr int reject_status = 1;
constexpr int error_status = 2;

int run(int argc, char** argv) {
  CLI::App program(
      "Text-dependent speaker verification: is this the enrolled person, saying the right words?", "sayso");
  program.require_subcommand(1);
  program.set_version_flag("--version", SAYSO_VERSION);
  for (const auto add : {cli::add_train, cli::add_enrol, cli::add_verify, cli::add_identify, cli::add_score,
                         cli::add_evaluate, cli::add_select, cli::add_inspect})
    add(program);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    // Status 0 from `verify` means accept, so `--help` gives it only when nothing else was asked.
    return program.exit(error) == 0 && argc <= 3 ? 0 : error_status;
  } catch (const cli::rejected&) {
    return reject_status;
  }
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << cli::progress_bar::erase_line() << "sayso: " << error.what() << '\n';
    return error_status;
  }
}

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "open_world.hpp"
#include "sayso/io/list.hpp"
#include "sayso/io/speaker_file.hpp"

namespace cli {
namespace {

struct enrol_arguments {
  std::optional<std::string> world;
  std::vector<std::string> texts;
  std::vector<std::string> takes;
  std::string list;
  std::string name;
  std::string output;
  bool add = false;
  bool force = false;
  bool as_json = false;
};

std::vector<sayso::io::list_entry> new_takes(const enrol_arguments& arguments) {
  const auto& texts = arguments.texts;
  auto entries =
      arguments.list.empty() ? std::vector<sayso::io::list_entry>() : sayso::io::read_list(arguments.list);
  for (const auto& entry : entries)
    sayso::require(entry.model == entries.front().model && entry.speaker == entries.front().speaker,
                   arguments.list, " has takes of more than one speaker or model; `sayso enrol` enrols one");
  for (const auto& path : arguments.takes) entries.push_back({.path = path, .resolved = path});
  sayso::require(texts.size() <= 1 || texts.size() == entries.size(),
                 "give --text once, or once for each of the ", entries.size(), " takes, not ", texts.size(),
                 " times");
  for (std::size_t i = 0; i < entries.size() && !texts.empty(); ++i)
    entries[i].text = texts[i % texts.size()];
  return entries;
}

void enrol(const enrol_arguments& arguments) {
  const bool replace = arguments.add || arguments.force;
  sayso::require(replace || !std::filesystem::is_regular_file(arguments.output), arguments.output,
                 " exists; --add adds takes to it, and --force replaces it");
  const auto model = open_world(arguments.world);
  const int rate = model->summary().sample_rate_hz;

  const auto kept = arguments.add ? sayso::io::load_enrolment(arguments.output).takes_at(rate)
                                  : std::vector<sayso::utterance>();
  std::vector<sayso::utterance> takes = kept;
  std::vector<std::string> sources(kept.size(), arguments.output);
  for (const auto& entry : new_takes(arguments)) {
    takes.push_back(sayso::with_enrolled_phrase(sayso::io::load_utterance(entry, rate), kept));
    sources.push_back(entry.path);
  }
  sayso::require(!takes.empty(), "name at least one take to enrol");
  if (!arguments.name.empty())
    for (auto& take : takes) take.speaker = arguments.name;

  json remarks = json::array();
  std::string obstacles;
  for (const auto& remark : model->review(takes)) {
    const auto line = sayso::message("take ", remark.take + 1, " (", sources[remark.take],
                                     "): ", name_of(remark.fault), ": ", remark.explanation);
    if (remark.prevents_enrolment())
      obstacles += "\n  " + line;
    else
      warn(line);
    remarks.push_back({{"take", remark.take + 1},
                       {"path", sources[remark.take]},
                       {"fault", name_of(remark.fault)},
                       {"explanation", remark.explanation}});
  }
  sayso::require(obstacles.empty(), "nothing was enrolled, because of", obstacles);

  model->save_speaker(arguments.output, model->enrol(takes), replace);
  if (arguments.as_json)
    print({{"output", arguments.output}, {"takes", takes.size()}, {"remarks", remarks}});
  else
    std::cout << sayso::message("enrolled ", takes.size(), takes.size() == 1 ? " take in " : " takes in ",
                                arguments.output, '\n');
}

}  // namespace

void add_enrol(CLI::App& program) {
  const auto [options, arguments] = add_command(
      program, "enrol", "Enrol a speaker from a few takes",
      "sayso enrol --text \"open sesame\" --output alice.sayso take1.wav take2.wav take3.wav", enrol);
  options.alias("enroll");
  options.add_option("takes", arguments.takes, "Recordings or feature files; - is standard input")
      ->type_name("FILE");
  options.add_option("--output", arguments.output, "The speaker file to write")
      ->type_name("FILE")
      ->required();
  add_world(options, arguments.world);
  options.add_option("--text", arguments.texts, "The words said: once for all takes, or once for each")
      ->type_name("WORDS")
      ->allow_extra_args(false);
  options.add_option("--list", arguments.list, "Takes from a list (path, text, start, end)")
      ->type_name("LIST");
  options.add_option("--name", arguments.name, "The speaker's name in the background, if they are in it")
      ->type_name("NAME");
  auto* add = options.add_flag("--add", arguments.add,
                               "Keep the output's takes; with no new ones, moves it to this world");
  options.add_flag("--force", arguments.force, "Replace the output if it exists")->excludes(add);
  add_json(options, arguments.as_json);
}

}  // namespace cli

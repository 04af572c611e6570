#include <string>

#include "open_world.hpp"
#include "sayso/io/speaker_file.hpp"

namespace cli {
namespace {

struct inspect_arguments {
  std::optional<std::string> path;
  bool as_json = false;
};

/// As text, since many readers of JSON keep only 53 bits of a number.
std::string world_name(std::uint64_t fingerprint) { return sayso::message(fingerprint); }

json describe(const world& model) {
  const world_summary summary = model.summary();
  json facts{{"world", world_name(summary.fingerprint)},
             {"lineage", summary.decision.lineage},
             {"sample_rate_hz", summary.sample_rate_hz}};
  for (const auto& [name, rule] : threshold_rules())
    if (rule == summary.decision.threshold) facts["threshold"] = name;
  if (summary.decision.threshold == sayso::threshold_rule::false_accept)
    facts.update({{"false_accept", summary.decision.false_accept},
                  {"lowest_supported_rate", summary.lowest_supported_rate}});
  return facts;
}

json describe(const sayso::io::enrolment& speaker) {
  json takes = json::array();
  for (const auto& take : speaker.takes) {
    json& facts = takes.emplace_back(json{{"text", take.text}});
    if (const sayso::audio* sound = take.speech.sound())
      facts.update({{"seconds", sound->seconds()}, {"sample_rate_hz", sound->sample_rate_hz}});
    else
      facts.update(
          {{"frames", take.speech.features()->shape(0)}, {"features", take.speech.features()->shape(1)}});
  }
  return {{"world", world_name(speaker.world)}, {"lineage", speaker.lineage}, {"takes", takes}};
}

json describe(const sayso::io::model_file& file) {
  json facts{{"kind", file.kind()}, {"format_version", file.version()}, {"bytes", file.size_bytes()}};
  if (file.kind() == "speaker") facts.update(describe(file.get<sayso::io::enrolment>()));
  if (file.kind() == "world") facts["system"] = file.system();
  if (file.kind() == "world" && systems().contains(file.system())) facts.update(describe(*open_world(file)));
  return facts;
}

void inspect(const inspect_arguments& arguments) {
  const json facts =
      arguments.path ? describe(sayso::io::model_file(*arguments.path)) : describe(*built_in_world());
  if (arguments.as_json) return print(facts);
  for (const auto& [name, value] : facts.items())
    for (const json& item : value.is_array() ? value : json::array({value}))
      std::cout << name << ": " << item.dump(-1, ' ', false, json::error_handler_t::replace) << '\n';
}

}  // namespace

void add_inspect(CLI::App& program) {
  const auto [options, arguments] = add_command(program, "inspect", "Describe a world or speaker file",
                                                "sayso inspect alice.sayso", inspect);
  options.add_option("file", arguments.path, "A model file (default: the built-in world model)")
      ->type_name("FILE");
  add_json(options, arguments.as_json);
}

}  // namespace cli

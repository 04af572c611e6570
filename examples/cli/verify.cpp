// `sayso verify` and `sayso identify`: one attempt against one speaker, or many.
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "open_world.hpp"
#include "report/alignment_plot.hpp"
#include "sayso/io/list.hpp"
#include "sayso/verification/intake.hpp"

namespace cli {
namespace {

struct attempt_arguments {
  std::optional<std::string> world;
  std::vector<std::string> speakers;
  sayso::io::list_entry attempt;
  sayso::verify_options settings;
  std::string plot;
  bool as_json = false;
};

json verdict_json(const sayso::verdict& result) {
  if (result.why)
    return {{"decision", name_of(result.outcome)},
            {"reason", name_of(*result.why)},
            {"explanation", result.explanation}};
  return {{"decision", name_of(result.outcome)},
          {"score", result.score},
          {"threshold", result.threshold},
          {"speaker_score", result.speaker_score},
          {"phrase_score", result.phrase_score ? json(*result.phrase_score) : json()},
          {"extrapolated", result.extrapolated},
          {"cut_off", result.cut_off}};
}

std::string verdict_line(const sayso::verdict& result) {
  if (result.why) return sayso::message(name_of(result.outcome), " (", name_of(*result.why), ')');
  const auto shown = [](double score) { return report::fixed(score, 2); };
  return sayso::message(name_of(result.outcome), ": score ", shown(result.score), ", threshold ",
                        shown(result.threshold),
                        result.phrase_score ? sayso::message(" (speaker ", shown(result.speaker_score),
                                                             ", phrase ", shown(*result.phrase_score), ')')
                                            : "",
                        result.cut_off ? "; the recording stops before the phrase could have ended" : "");
}

void conclude(const world& model, const sayso::verdict& result) {
  if (result.why) throw std::runtime_error(result.explanation);
  if (result.extrapolated) warn_of_extrapolation(model);
  if (!result.accepted()) throw rejected{};
}

void verify(const attempt_arguments& arguments) {
  const auto model = open_world(arguments.world);
  const auto claimed = model->load_speaker(arguments.speakers.front());
  const auto takes = model->takes_of(claimed);
  sayso::verdict result;
  sayso::utterance spoken;
  try {
    spoken = sayso::with_enrolled_phrase(
        sayso::io::load_utterance(arguments.attempt, model->summary().sample_rate_hz), takes);
    sayso::workspace scratch;
    result = model->verify(claimed, model->prepare(spoken), scratch, arguments.settings);
  } catch (const sayso::unusable_input& error) {
    result = sayso::verdict::unscorable(error);
  }
  if (!arguments.plot.empty() && !result.why)
    sayso::io::write_file(arguments.plot, report::alignment_plot(takes, spoken, verdict_line(result)));
  if (arguments.as_json)
    print(verdict_json(result));
  else
    std::cout << verdict_line(result) << std::endl;
  conclude(*model, result);
}

void identify(const attempt_arguments& arguments) {
  const auto model = open_world(arguments.world);
  std::vector<world::speaker> speakers;
  speakers.reserve(arguments.speakers.size());
  for (const auto& path : arguments.speakers) speakers.push_back(model->load_speaker(path));
  const auto spoken = sayso::io::load_utterance(arguments.attempt, model->summary().sample_rate_hz);
  const auto [found, verdicts] = model->identify(speakers, spoken, arguments.settings);
  const sayso::verdict& best =
      found ? verdicts[*found] : *std::ranges::max_element(verdicts, {}, &sayso::verdict::score);
  if (arguments.as_json) {
    json all = json::array();
    for (std::size_t i = 0; i < verdicts.size(); ++i)
      all.emplace_back(verdict_json(verdicts[i]))["speaker"] = arguments.speakers[i];
    print({{"speaker", found ? json(arguments.speakers[*found]) : json()}, {"verdicts", all}});
  } else if (!best.why) {
    std::cout << (found ? arguments.speakers[*found] : "none of them") << std::endl;
  }
  conclude(*model, best);
}

void add_attempt(CLI::App& options, attempt_arguments& arguments) {
  auto& attempt = arguments.attempt;
  options
      .add_option_function<std::string>(
          "attempt", [&attempt](const std::string& path) { attempt.resolved = path; },
          "A recording or feature file; - is standard input")
      ->type_name("FILE")
      ->required();
  add_world(options, arguments.world);
  options.add_option("--text", attempt.text, "The prompted words (default: the enrolled phrase)")
      ->type_name("WORDS");
  options.add_option("--start", attempt.start_seconds, "Where the attempt starts in the recording")
      ->type_name("SECONDS");
  options.add_option("--end", attempt.end_seconds, "Where it ends")->type_name("SECONDS");
  add_false_accept(options, arguments.settings);
  add_json(options, arguments.as_json);
}

}  // namespace

void add_verify(CLI::App& program) {
  const auto [options, arguments] =
      add_command(program, "verify", "Verify an attempt. Exits 0 on accept, 1 on reject, 2 on anything else",
                  "sayso verify --speaker alice.sayso attempt.wav", verify);
  options.add_option("--speaker", arguments.speakers, "The claimed speaker, from `sayso enrol`")
      ->type_name("FILE")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
  add_attempt(options, arguments);
  options.add_option("--plot", arguments.plot, "Draw the alignment with the closest take, as SVG")
      ->type_name("FILE");
}

void add_identify(CLI::App& program) {
  const auto [options, arguments] = add_command(
      program, "identify", "Find who is speaking. Exits 0 if found, 1 for none of them, 2 on anything else",
      "sayso identify attempt.wav speakers/*.sayso", identify);
  add_attempt(options, arguments);
  options.add_option("speakers", arguments.speakers, "Speaker files from `sayso enrol`")
      ->type_name("FILE")
      ->required();
}

}  // namespace cli

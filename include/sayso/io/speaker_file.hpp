// Speaker files, which outlive the world model that they were enrolled with.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "sayso/io/model_file.hpp"
#include "sayso/io/resample.hpp"
#include "sayso/verification/basic_verifier.hpp"

namespace sayso::io {

/// The part of a speaker file that is the same for every verifier.
struct enrolment {
  std::vector<utterance> takes;
  std::uint64_t world = 0;
  std::string lineage;

  /// The takes, ready for a world at this rate (0 keeps theirs).
  [[nodiscard]] std::vector<utterance> takes_at(int sample_rate_hz) const {
    std::vector<utterance> result = takes;
    for (auto& take : result)
      if (take.speech.sound() && sample_rate_hz != 0)
        take.speech = resample(*take.speech.sound(), sample_rate_hz);
    return result;
  }

  static void fields(auto& self, auto&& visit) {
    visit("takes", self.takes);
    visit("world", self.world);
    visit("lineage", self.lineage);
  }
};

/// Never replaces a file unless asked.
template <class Speaker>
  requires requires(const Speaker& speaker) { speaker.takes; }
void save_speaker(const std::filesystem::path& path, const Speaker& speaker, bool replace = false) {
  save(path, speaker, {.kind = "speaker", .replace = replace});
}

inline enrolment load_enrolment(const std::filesystem::path& path) {
  const model_file file(path);
  file.require_kind("speaker");
  return file.get<enrolment>();
}

/// A speaker from another world of the same lineage, such as an earlier built-in one, is enrolled again from
/// their takes, in memory. A speaker from any other world is refused.
template <scorer S>
typename basic_verifier<S>::speaker_model load_speaker(const basic_verifier<S>& world,
                                                       const std::filesystem::path& path) {
  const model_file file(path);
  file.require_kind("speaker");
  const auto kept = file.get<enrolment>();
  if (kept.world == world.fingerprint()) return file.get<typename basic_verifier<S>::speaker_model>();
  if (kept.lineage.empty() || kept.lineage != world.decision_settings().lineage)
    throw unusable_input(reason::unreadable, path.string(), ": was enrolled with another world model; ",
                         "use that one, or enrol the takes in the file again (sayso enrol --add)");
  return world.enrol(kept.takes_at(world.sample_rate_hz()));
}

}  // namespace sayso::io

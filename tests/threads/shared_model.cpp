// Built with ThreadSanitizer, which fails the test on any data race. The threads are the standard library's,
// since the sanitizer cannot see the locks inside TBB.
#include <boost/test/unit_test.hpp>
#include <thread>

#include "sayso/io/list.hpp"
#include "sayso/io/speaker_file.hpp"
#include "support/every_scorer.hpp"
#include "support/scratch_folder.hpp"
#include "support/synthetic_voices.hpp"

BOOST_FIXTURE_TEST_SUITE(shared_model, support::scratch_folder)

using namespace sayso;
using verifier = support::every_scorer;

void on_eight_threads(std::size_t count, const std::function<void(std::size_t)>& task) {
  constexpr std::size_t threads = 8;
  std::vector<std::jthread> running;
  for (std::size_t first = 0; first < std::min(threads, count); ++first)
    running.emplace_back([&, first] {
      for (std::size_t index = first; index < count; index += threads) task(index);
    });
}

BOOST_AUTO_TEST_CASE(threads_and_files_change_no_model_and_no_score) {
  const execution parallel{.run = on_eight_threads};
  const auto background = synthetic::background({"open"}, 8, 4);
  const auto world = verifier::train(background);
  io::save(root() / "world.sayso", verifier::train(background, {}, parallel));
  BOOST_CHECK(support::content_of(root() / "world.sayso") == io::to_bytes(world));

  const synthetic::voice voice(1);
  const auto alice = world.enrol({voice.say("open", 0), voice.say("open", 1), voice.say("open", 2)});
  io::save_speaker(root() / "alice.sayso", alice);
  const auto loaded_world = io::load<verifier>(root() / "world.sayso");
  const auto loaded_alice = io::load_speaker(loaded_world, root() / "alice.sayso");

  std::vector<io::list_entry> entries;
  for (std::uint64_t take = 3; take < 19; ++take) {
    const auto path = root() / message(take, ".wav");
    io::write_audio(path,
                    io::resample(*synthetic::voice(1 + take % 4).say("open", take).speech.sound(), 16000));
    entries.push_back({path, path});
  }
  const auto attempts = io::load_utterances(entries, synthetic::sample_rate_hz, parallel);
  const auto verdicts = loaded_world.verify_all(loaded_alice, attempts, {}, parallel);
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    BOOST_CHECK(verdicts[i].outcome != decision::unscorable);
    BOOST_TEST(verdicts[i].score == world.verify(alice, io::load_utterance(entries[i], 8000)).score);
  }
}

BOOST_AUTO_TEST_SUITE_END()

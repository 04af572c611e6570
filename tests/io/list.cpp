#include "sayso/io/list.hpp"

#include <boost/test/unit_test.hpp>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

BOOST_FIXTURE_TEST_SUITE(lists, support::scratch_folder)

using namespace sayso;
using support::mentions;

BOOST_AUTO_TEST_CASE(entries_are_relative_to_the_list_and_cut_segments) {
  io::write_audio(root() / "a.wav", {std::vector<float>(16000), 16000});
  const auto entries = io::read_list(put("lists/l.csv",
                                         "Title\nEnd;Text;path;start;speaker;session;model\n"
                                         "0,75;open\xC2\xA0up;../a.wav;0,25;ann;monday;m1\n\n"
                                         ";;..\\a.wav;;bob\n"),
                                     {"speaker"});
  BOOST_TEST_REQUIRE(entries.size() == 2U);
  BOOST_TEST(io::table_row(entries[0].path, entries[0].model, entries[0].line, entries[1].path,
                           entries[1].line) == "../a.wav\tm1\t3\t..\\a.wav\t5\n");
  const auto spoken = io::load_utterances(entries, 8000);
  BOOST_TEST(io::table_row(spoken[0].text, spoken[0].speaker, spoken[0].session) == "open up\tann\tmonday\n");
  BOOST_TEST(spoken[0].speech.sound()->samples.size() == 4000U);
  BOOST_TEST(spoken[1].speech.sound()->samples.size() == 8000U);
}

BOOST_AUTO_TEST_CASE(a_required_column_must_be_there_and_filled) {
  const auto list = put("l.tsv", "path\tspeaker\n/a.wav\tann\nb.wav\n");
  BOOST_TEST(io::read_list(list).front().resolved == "/a.wav");
  BOOST_CHECK_EXCEPTION(io::read_list(list, {"speaker"}), unusable_input,
                        mentions("l.tsv: line 3: the cell 'speaker' is empty"));
  BOOST_CHECK_EXCEPTION(io::read_list(list, {"model"}), unusable_input, mentions("the column 'model'"));
  BOOST_CHECK_EXCEPTION(io::read_list(put("l.tsv", "path\n")), unusable_input,
                        mentions("lists no recordings"));
}

BOOST_AUTO_TEST_CASE(a_folder_is_a_list) {
  for (const auto* name : {"bob/2.WAV", "ann/open_up/b.flac", "ann/open_up/a.wav", "ann/open_up/._a.wav",
                           "ann/notes.txt", ".git/a/b/c.wav"})
    put(name, "");
  std::string found;
  for (const auto& entry : io::read_list(root())) {
    found += io::table_row(entry.path, entry.speaker, entry.text, entry.model);
    BOOST_TEST(entry.resolved == root() / entry.path);
  }
  BOOST_TEST(found ==
             "ann/open_up/a.wav\tann\topen up\tann/open_up\n"
             "ann/open_up/b.flac\tann\topen up\tann/open_up\n"
             "bob/2.WAV\tbob\t\tbob\n");
  put("ann/open_up/monday/a.wav", "");
  BOOST_CHECK_EXCEPTION(io::read_list(root()), unusable_input, mentions("monday: does not fit the layout"));
  BOOST_CHECK_EXCEPTION(io::read_list(root() / "bob"), unusable_input, mentions("2.WAV: does not fit"));
}

BOOST_AUTO_TEST_SUITE_END()

#include <boost/test/unit_test.hpp>

#include "sayso/core/random.hpp"
#include "sayso/io/table_reader.hpp"
#include "sayso/io/table_row.hpp"
#include "support/checks.hpp"

BOOST_AUTO_TEST_SUITE(tables)

using namespace sayso;
using namespace std::string_literals;
using rows = std::vector<std::pair<std::string, std::optional<double>>>;

rows read(std::string text) {
  io::table_reader table(io::input_file::from_bytes(std::move(text), "t.csv"),
                         {.required = {"path", "score"}, .kaldi_columns = {"model", "path", "score"}});
  const auto path = table.column("path"), score = table.column("score");
  rows found;
  while (table.next()) found.emplace_back(table.text(path), table.number(score));
  return found;
}

BOOST_AUTO_TEST_CASE(every_mix_of_habits_gives_the_clean_result) {
  const rows expected{{"Zoë Müller/take 1.wav", -1.25}, {"b.wav", 1234.5}, {"c.wav", std::nullopt}};
  random_source random(1);
  const auto pick = [&](std::vector<std::string> choices) { return choices[random.below(choices.size())]; };
  for (int round = 0; round < 500; ++round) {
    const auto separator = pick({"\t", ",", ";"}), ending = pick({"\n", "\r\n", "\r"}),
               mark = pick({".", ","});
    const bool swapped = random.below(2) == 0;
    const auto cell = [&](const std::string& text) {
      const bool quoted = text.find(separator) != std::string::npos || random.below(2) == 0;
      return quoted ? '"' + text + '"' : pick({"", " "}) + text + pick({"", " "});
    };
    const auto row = [&](const std::string& path, const std::string& score, const std::string& extra) {
      const auto blank = pick({"", ending, message(separator, separator, ending)});
      const auto first = cell(swapped ? score : path), middle = cell(extra),
                 last = cell(swapped ? path : score);
      return message(blank, first, separator, middle, separator, last, pick({"", separator}));
    };
    std::string text = pick({"", "\xEF\xBB\xBF"}) + pick({"", "Scores, by path; \"final" + ending});
    for (const auto& line : {row(pick({"path", "Path"}), pick({"score", "SCORE"}), "notes"),
                             row(expected[0].first, message("-1", mark, "25"), "a, b; c"),
                             row("b.wav", message("1234", mark, "5"), "")})
      text.append(line).append(ending);
    text += row("c.wav", "", "x");
    text += pick({"", ending});
    BOOST_TEST((read(text) == expected), text);
  }
}

BOOST_AUTO_TEST_CASE(kaldi_lists_joined_files_and_stray_quotes) {
  const rows expected{{"a", 1}, {"b", -2}};
  BOOST_CHECK(read("\nm1 a 1\nm2\tb  -2e0\r\n") == expected);
  BOOST_CHECK(read("path,score\na,+1\n\xEF\xBB\xBFPath,Score\nb,-2\n") == expected);
  BOOST_CHECK(read("path\tscore\n5\" tape\n") == (rows{{"5\" tape", std::nullopt}}));
}

BOOST_AUTO_TEST_CASE(refusals_give_file_line_and_cause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "is empty"},
           {"model\tpath\tvalue\nm\ta\t1\n", "no header line has the column 'score'"},
           {"path,score,Score\n", "the header has the column 'score' twice"},
           {"path,score\r\n\r\na,1,5\r\n", "line 3: has 3 cells, but the header has 2"},
           {"path,score\n\"a\nb\",1\nc,nan\n", "line 4: score is 'nan'"},
           {"path;score\na;1.5\nb;1,234\n", "line 3: score is '1,234', but an earlier number"},
           {"path;score\na;1.234,5\n", "line 2: score is '1.234,5'"},
           {"path,score\n\"a,1\nb,2\n", "line 2: a quote is not closed"},
           {"path,score\n\"a,1\n\"b\",2\n", "line 2: a quote is not closed"},
           {"path,score\nZo\xEB,1\n", "line 2 is not UTF-8"},
           {"\xFF\xFEp\0a\0t\0h\0"s, "line 1 is not UTF-8"},
           {"m a 1\nm b\n", "line 2: has 2 cells, where a Kaldi list"},
           {"path,score\n" + std::string(2 * io::max_row_bytes, 'x'), "line 2 is longer than"}})
    BOOST_TEST_CONTEXT(cause) {
      BOOST_CHECK_EXCEPTION(read(text), unusable_input, support::mentions("t.csv: " + cause));
    }
}

BOOST_AUTO_TEST_CASE(formulas_become_text_and_other_cells_stay) {
  BOOST_TEST(io::table_row("../x.wav", "-1.5", -1.5, 3, "-", "'tis", "a, b", std::optional<double>()) ==
             "../x.wav\t-1.5\t-1.5\t3\t-\t'tis\ta, b\t\n");
  BOOST_TEST(io::table_row(std::vector{"=1+1", "+A1", "-2+3", "@SUM(A1)", "'=x"}) ==
             "'=1+1\t'+A1\t'-2+3\t'@SUM(A1)\t''=x\n");
  BOOST_TEST(io::table_row(" =1", "a\t=1", "a,=1", "\"=1") == "\"' =1\"\t\"a\t=1\"\t\"a,=1\"\t\"\"\"=1\"\n");
}

BOOST_AUTO_TEST_CASE(what_is_written_is_read_back) {
  random_source random(2);
  const std::vector<std::string> pieces{"=",  "+", "-", "@", "'", "\"", " ", "\t",          "\n",
                                        "\r", ",", ";", "1", ".", "a",  "é", "\xEF\xBB\xBF"};
  rows written;
  std::string text = io::table_row("path", "score");
  while (written.size() < 20000) {  // many blocks of the reader's buffer
    auto& [path, score] = written.emplace_back("", random.normal() * std::exp(random.uniform(-300, 300)));
    for (std::size_t length = random.below(6); length > 0; --length)
      path += pieces[random.below(pieces.size())];
    text += io::table_row(path, score);
  }
  const auto found = read(text);
  BOOST_TEST_REQUIRE(found.size() == written.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    if (found[i] != written[i]) BOOST_FAIL(io::table_row(written[i].first, found[i].first));
}

BOOST_AUTO_TEST_SUITE_END()

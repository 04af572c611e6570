#include "sayso/io/output_file.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <boost/test/unit_test.hpp>
#include <csignal>

#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

BOOST_FIXTURE_TEST_SUITE(output_files, support::scratch_folder)

namespace io = sayso::io;
namespace fs = std::filesystem;
using support::content_of;

auto files_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

BOOST_AUTO_TEST_CASE(the_old_file_stays_whole_until_commit) {
  const auto path = put("a", "old");
  const std::string large(200000, 'x');
  {
    io::output_file abandoned(path, {.owner_only = true});
    abandoned.write(large);
    BOOST_TEST(content_of(path) == "old");  // as a kill would leave it
    for (const auto& entry : fs::directory_iterator(root()))
      if (entry.path() != path) BOOST_CHECK(entry.status().permissions() == fs::perms{0600});
  }
  io::output_file file(path);
  for (const auto& part : {std::string("a"), large, std::string("b")}) file.write(part);
  file.commit();
  BOOST_CHECK(content_of(path) == "a" + large + "b");
  BOOST_TEST(files_in(root()) == 1);
}

BOOST_AUTO_TEST_CASE(a_write_that_runs_out_of_room_leaves_the_old_file) {
  const auto path = put("a", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  std::error_code failure;
  setrlimit(RLIMIT_FSIZE, &tight);
  try {
    io::write_file(path, std::string(2000, 'x'));
  } catch (const std::system_error& error) {
    failure = error.code();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  BOOST_CHECK(failure == std::errc::file_too_large);
  BOOST_TEST(content_of(path) == "old");
  BOOST_TEST(files_in(root()) == 1);
}

BOOST_AUTO_TEST_CASE(of_two_writers_who_may_not_replace_the_second_is_told) {
  io::output_file slow(root() / "a", {.replace = false});
  slow.write("second");
  io::write_file(root() / "a", "first", {.replace = false});
  BOOST_CHECK_EXCEPTION(slow.commit(), std::system_error, support::mentions("File exists"));
  BOOST_TEST(content_of(root() / "a") == "first");
}

BOOST_AUTO_TEST_CASE(links_and_pipes_are_written_through) {
  fs::create_symlink(put("target", "old"), root() / "link");
  io::write_file(root() / "link", "new");
  BOOST_TEST(content_of(root() / "target") == "new");

  BOOST_TEST_REQUIRE(mkfifo((root() / "pipe").c_str(), 0600) == 0);
  const int reader = open((root() / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  io::write_file(root() / "pipe", "x");
  char received = 0;
  BOOST_TEST((::read(reader, &received, 1) == 1 && received == 'x'));
  close(reader);
}

BOOST_AUTO_TEST_SUITE_END()

// Real speech for tests. Decorate a case with `*support::needs_corpora()`.
#pragma once

#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <filesystem>

namespace support {

inline std::filesystem::path corpora() {
  const char* const folder = std::getenv("SAYSO_CORPORA");
  return folder == nullptr ? "" : folder;
}

inline boost::test_tools::assertion_result corpora_available(boost::unit_test::test_unit_id /*test*/) {
  boost::test_tools::assertion_result available(!corpora().empty());
  available.message() << "SAYSO_CORPORA is not set";
  return available;
}

/// Skips the test, and says so, when SAYSO_CORPORA is not set.
inline auto needs_corpora() { return boost::unit_test::precondition(&corpora_available); }

}  // namespace support

# What sayso's own programs share. None of it reaches a project that uses the library.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

sayso_find_package(tools TBB 2021 TBB::tbb libtbb-dev)
if(SAYSO_BUILD_PROGRAM)
  sayso_find_package(tools CLI11 2.1 CLI11::CLI11 libcli11-dev)
endif()
if(SAYSO_BUILD_TESTS)
  find_package(Boost QUIET CONFIG COMPONENTS unit_test_framework)
  sayso_find_package(tools Boost 1.74 Boost::unit_test_framework libboost-test-dev)
endif()
if(SAYSO_BUILD_BENCHMARKS)
  sayso_find_package(tools benchmark 1.6 benchmark::benchmark_main libbenchmark-dev)
endif()
if(sayso_io_problem OR sayso_tools_problem)
  message(FATAL_ERROR "${sayso_io_problem}${sayso_tools_problem}"
                      "For the headers alone, configure with -DSAYSO_BUILD_PROGRAM=OFF.")
endif()

add_library(sayso_own_code INTERFACE)
target_link_libraries(sayso_own_code INTERFACE sayso::io TBB::tbb)
target_include_directories(sayso_own_code INTERFACE ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(sayso_own_code INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                       $<$<BOOL:${SAYSO_WARNINGS_AS_ERRORS}>:-Werror>)

# sayso_configure(TARGET [UNITY] [QUICK] [MARCH name])
#   UNITY  compiles all sources as one unit, so that the headers are parsed once
#   QUICK  for code that runs once: -O1, with assertions
function(sayso_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 wanted "UNITY;QUICK" MARCH "")
  target_link_libraries(${target} PRIVATE sayso_own_code)
  if(wanted_MARCH OR SAYSO_MARCH)
    target_compile_options(${target} PRIVATE -march=$<IF:$<BOOL:${wanted_MARCH}>,${wanted_MARCH},${SAYSO_MARCH}>)
  endif()
  if(wanted_QUICK)
    target_compile_options(${target} PRIVATE -O1 -UNDEBUG)
  endif()
  if(wanted_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                          UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  endif()
endfunction()

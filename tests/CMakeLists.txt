# Boost 1.74 casts out of an enum's range, which newer versions of clang refuse by default.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION MATCHES "^1[6-9]")
  target_compile_options(sayso_own_code INTERFACE -Wno-enum-constexpr-conversion)
endif()

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework PRIVATE sayso_own_code)
set_target_properties(test_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Only other projects' headers are precompiled, so that an edit to ours does not rebuild everything.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
sayso_configure(precompiled QUICK)
target_link_libraries(precompiled PRIVATE Boost::unit_test_framework)
set_target_properties(precompiled PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_precompile_headers(precompiled PRIVATE <sayso/detail/xtensor.hpp>
                          <boost/test/unit_test.hpp> <nlohmann/json.hpp> <filesystem> <random>)

function(sayso_use_precompiled_headers target)
  target_link_libraries(${target} PRIVATE Boost::unit_test_framework) # for the same definitions
  target_precompile_headers(${target} REUSE_FROM precompiled)
  # g++ 12 drops pragmas from a precompiled header, and so warns inside its own AVX-512 header again.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:SHELL:-Wno-uninitialized -Wno-maybe-uninitialized>")
endfunction()

# Sets `result` to the cases, as suite/case, that are decorated with support::needs_corpora.
function(find_cases_on_corpora result)
  set(cases "")
  foreach(source ${ARGN})
    file(READ ${source} text)
    string(REGEX MATCH "_TEST_SUITE\\(([a-z0-9_]+)" ignored "${text}")
    set(suite ${CMAKE_MATCH_1})
    string(REGEX MATCHALL "_TEST_CASE\\([ \n]*[a-z0-9_]+,[^{;]*needs_corpora" found "${text}")
    if(found)
      list(TRANSFORM found REPLACE "^_TEST_CASE\\([ \n]*([a-z0-9_]+),.*" "${suite}/\\1")
      list(APPEND cases ${found})
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    endif()
  endforeach()
  set(${result} ${cases} PARENT_SCOPE)
endfunction()

# add_test_folder(FOLDER [VARIANT name [MARCH name] [SANITIZE list]]): one program for a folder's tests.
# A case that needs real speech is a test of its own, so that CTest can report it as skipped.
function(add_test_folder folder)
  cmake_parse_arguments(PARSE_ARGV 1 wanted "" "VARIANT;MARCH;SANITIZE" "")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  string(JOIN _ name ${folder} ${wanted_VARIANT})
  add_executable(test_${name} ${sources})
  sayso_configure(test_${name} UNITY QUICK MARCH ${wanted_MARCH})
  target_link_libraries(test_${name} PRIVATE test_main)
  if(wanted_SANITIZE)
    # Tracking the scope of every temporary in an unrolled kernel doubles the build and quadruples the run.
    target_compile_options(test_${name} PRIVATE -fsanitize=${wanted_SANITIZE} -fno-sanitize-recover=all
                           -fno-sanitize-address-use-after-scope)
    target_link_options(test_${name} PRIVATE -fsanitize=${wanted_SANITIZE})
  endif()
  if(NOT wanted_MARCH AND NOT wanted_SANITIZE)
    sayso_use_precompiled_headers(test_${name})
  endif()

  find_cases_on_corpora(cases ${sources})
  list(TRANSFORM cases PREPEND "--run_test=!" OUTPUT_VARIABLE all_but_those)
  add_test(NAME ${name} COMMAND test_${name} ${all_but_those})
  if(wanted_VARIANT)
    set_target_properties(test_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # lint each source once
    return()
  endif()
  foreach(case ${cases})
    add_test(NAME ${name}/${case} COMMAND test_${name} --run_test=${case} --log_level=test_suite)
    set_tests_properties(${name}/${case} PROPERTIES SKIP_REGULAR_EXPRESSION "SAYSO_CORPORA is not set")
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER folders EXCLUDE REGEX "\\.|^(fuzz|must_not_compile|project|support|threads)$")
foreach(folder ${folders})
  add_test_folder(${folder})
endforeach()

add_test_folder(threads SANITIZE thread)
# The sanitizer of g++ 12 cannot start under the wider address randomisation of some newer kernels.
set_tests_properties(threads PROPERTIES SKIP_REGULAR_EXPRESSION "ThreadSanitizer: unexpected memory mapping")
add_test_folder(dtw VARIANT sanitized SANITIZE address,undefined)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  include(CheckCXXSourceRuns)
  check_cxx_source_runs("int main() { return !__builtin_cpu_supports(\"avx2\"); }" SAYSO_HOST_HAS_AVX2)
  foreach(folder dtw gmm)
    add_test_folder(${folder} VARIANT sse2 MARCH x86-64)
    if(SAYSO_HOST_HAS_AVX2)
      add_test_folder(${folder} VARIANT avx2 MARCH x86-64-v3)
    endif()
  endforeach()
endif()

# Scripts get the program's path, and exit 77 to be reported as skipped.
if(SAYSO_BUILD_PROGRAM)
  file(GLOB scripts CONFIGURE_DEPENDS cli/*.sh)
  foreach(script ${scripts})
    cmake_path(GET script STEM name)
    add_test(NAME cli/${name} COMMAND bash ${script} $<TARGET_FILE:sayso_program>)
    set_tests_properties(cli/${name} PROPERTIES SKIP_RETURN_CODE 77)
  endforeach()
endif()

add_subdirectory(project)

# Every example is also a test: it runs with no arguments, and exits 0 only if it worked.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp policies/*.cpp)
foreach(source ${sources})
  string(REGEX REPLACE "\\.cpp$" "" name ${source})
  string(REPLACE "/" "_" target example_${name})
  add_executable(${target} ${source})
  sayso_configure(${target} QUICK)
  sayso_use_precompiled_headers(${target})
  add_test(NAME examples/${name} COMMAND ${target})
endforeach()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_subdirectory(dispatch)
endif()

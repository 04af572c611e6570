# A user's project, which gets sayso in the way that -DHOW names.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
enable_testing()

if(HOW STREQUAL find_package)
  find_package(sayso 1.0 REQUIRED COMPONENTS io)
elseif(HOW STREQUAL add_subdirectory)
  add_subdirectory(${SOURCE} sayso)
else()
  include(FetchContent)
  FetchContent_Declare(sayso GIT_REPOSITORY ${SOURCE} GIT_TAG main)
  FetchContent_MakeAvailable(sayso)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE sayso::io)

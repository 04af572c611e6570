# find_package(sayso [COMPONENTS io]) defines sayso::sayso, and sayso::io where its libraries are found.
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/sayso-io.cmake)
  set(sayso_io_problem "sayso was installed without sayso::io. ${sayso_io_problem}")
endif()

if(sayso_core_problem OR (sayso_io_problem AND sayso_FIND_REQUIRED_io))
  set(sayso_FOUND FALSE)
  set(sayso_NOT_FOUND_MESSAGE "${sayso_core_problem}${sayso_io_problem}")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/sayso-core.cmake)
if(NOT sayso_io_problem)
  include(${CMAKE_CURRENT_LIST_DIR}/sayso-io.cmake)
  set(sayso_io_FOUND TRUE)
elseif(NOT sayso_FIND_QUIETLY)
  message(STATUS "The target sayso::io is left out. ${sayso_io_problem}")
endif()

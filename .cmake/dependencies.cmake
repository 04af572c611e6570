# Finds what the headers need, both for this build and for find_package(sayso). For PART in core and io, it
# sets sayso_PART_dependencies to the targets, and sayso_PART_problem to a message if one is missing.

function(sayso_note_missing part what debian_package)
  list(APPEND sayso_${part}_missing "${what}")
  list(APPEND sayso_${part}_packages ${debian_package})
  list(JOIN sayso_${part}_missing ", " names)
  list(JOIN sayso_${part}_packages " " packages)
  set(sayso_${part}_missing "${sayso_${part}_missing}" PARENT_SCOPE)
  set(sayso_${part}_packages "${sayso_${part}_packages}" PARENT_SCOPE)
  set(sayso_${part}_problem "sayso needs ${names}. On Debian or Ubuntu:\n  sudo apt install ${packages}\n"
      PARENT_SCOPE)
endfunction()

# The version is compared afterwards, since xsimd's package rejects a request for an older major version.
macro(sayso_find_package part package least_version target debian_package)
  if(NOT TARGET ${target})
    find_package(${package} QUIET CONFIG)
  endif()
  if(NOT TARGET ${target} OR (${package}_VERSION AND ${package}_VERSION VERSION_LESS ${least_version}))
    sayso_note_missing(${part} "${package} ${least_version} or later" ${debian_package})
  endif()
  list(APPEND sayso_${part}_dependencies ${target})
endmacro()

# For C libraries that ship no CMake package.
macro(sayso_find_library part library header debian_package)
  find_path(SAYSO_${library}_INCLUDE_DIR ${header})
  find_library(SAYSO_${library}_LIBRARY ${library})
  mark_as_advanced(SAYSO_${library}_INCLUDE_DIR SAYSO_${library}_LIBRARY)
  if(NOT SAYSO_${library}_INCLUDE_DIR OR NOT SAYSO_${library}_LIBRARY)
    sayso_note_missing(${part} lib${library} ${debian_package})
  elseif(NOT TARGET sayso::lib${library})
    add_library(sayso::lib${library} UNKNOWN IMPORTED)
    set_target_properties(sayso::lib${library} PROPERTIES
                          IMPORTED_LOCATION "${SAYSO_${library}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${SAYSO_${library}_INCLUDE_DIR}")
  endif()
  list(APPEND sayso_${part}_dependencies sayso::lib${library})
endmacro()

foreach(sayso_result dependencies missing packages problem)
  set(sayso_core_${sayso_result} "")
  set(sayso_io_${sayso_result} "")
endforeach()

sayso_find_package(core xtensor 0.24 xtensor libxtensor-dev)
sayso_find_package(core xsimd 8.1 xsimd libxsimd-dev)

sayso_find_package(io nlohmann_json 3.10 nlohmann_json::nlohmann_json nlohmann-json3-dev)
sayso_find_library(io sndfile sndfile.h libsndfile1-dev)
sayso_find_library(io soxr soxr.h libsoxr-dev)
sayso_find_library(io csv csv.h libcsv-dev)
sayso_find_library(io z zlib.h zlib1g-dev)

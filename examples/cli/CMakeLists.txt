# The commands are one unit, so that CLI11 is parsed once. Each system is its own, so that they build in parallel.
file(GLOB_RECURSE commands CONFIGURE_DEPENDS *.cpp)
file(GLOB systems CONFIGURE_DEPENDS systems/*.cpp)
set_source_files_properties(${systems} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(sayso_program ${commands})
sayso_configure(sayso_program UNITY)
target_link_libraries(sayso_program PRIVATE CLI11::CLI11)
target_compile_definitions(sayso_program PRIVATE SAYSO_VERSION="${PROJECT_VERSION}")
set_target_properties(sayso_program PROPERTIES OUTPUT_NAME sayso RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

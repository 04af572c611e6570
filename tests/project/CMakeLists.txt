# Tests of the project's shape: headers, layers, docs and packaging.
set(root ${PROJECT_SOURCE_DIR})
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(compiler ${CMAKE_CXX_COMPILER} -std=c++20
             "-I$<JOIN:$<TARGET_PROPERTY:sayso_own_code,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")

add_test(NAME project/layers COMMAND bash ${here}/layers.sh ${root}/include)
add_test(NAME project/listings COMMAND bash ${here}/listings.sh ${root})
add_test(NAME project/headers_alone COMMAND bash ${here}/headers_alone.sh ${root}/include "${compiler}"
         COMMAND_EXPAND_LISTS)
add_test(NAME project/one_definition COMMAND bash ${here}/one_definition.sh ${root}/include "${compiler}"
         COMMAND_EXPAND_LISTS)
add_test(NAME project/packaging COMMAND bash ${here}/packaging.sh ${root})
set_tests_properties(project/packaging PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
set_tests_properties(project/headers_alone project/packaging PROPERTIES COST 100) # start the long ones first

file(GLOB misuses CONFIGURE_DEPENDS ${root}/tests/must_not_compile/*.cpp)
foreach(source ${misuses})
  cmake_path(GET source STEM name)
  add_test(NAME must_not_compile/${name} COMMAND bash ${here}/must_not_compile.sh ${source} "${compiler}"
           COMMAND_EXPAND_LISTS)
endforeach()

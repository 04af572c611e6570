# Every copy of engine.cpp defines the same inline functions, sayso's and the standard library's, with its own
# instructions. The linker would keep one of each, perhaps the AVX-512 one, for all. So each copy is first
# linked alone, and all its symbols but the entry point are made local. An engine must have no globals with
# constructors, since those would run on every processor.
add_executable(example_dispatch main.cpp)
target_compile_features(example_dispatch PRIVATE cxx_std_20)

function(add_engine name)
  add_library(${name} OBJECT engine.cpp)
  target_link_libraries(${name} PRIVATE sayso::sayso)
  target_compile_definitions(${name} PRIVATE ENGINE=${name})
  target_compile_options(${name} PRIVATE ${ARGN} $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  add_custom_command(OUTPUT ${name}.o DEPENDS ${name} $<TARGET_OBJECTS:${name}>
                     COMMAND ${CMAKE_LINKER} -r --force-group-allocation $<TARGET_OBJECTS:${name}> -o ${name}.o
                     COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=${name} ${name}.o)
  target_sources(example_dispatch PRIVATE ${name}.o)
endfunction()

add_engine(baseline_engine)
add_engine(avx2_engine -mavx2 -mfma)
add_engine(avx512_engine -march=x86-64-v4)
set_target_properties(avx2_engine avx512_engine PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # lint it once

add_test(NAME examples/dispatch COMMAND example_dispatch)

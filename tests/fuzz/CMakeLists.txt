# libFuzzer targets under ASan and UBSan. docs/file-formats.md says how to run them.
foreach(reader features list model)
  add_executable(fuzz_${reader} ${reader}.cpp)
  sayso_configure(fuzz_${reader} QUICK)
  target_compile_options(fuzz_${reader} PRIVATE -gline-tables-only -fsanitize=fuzzer,address,undefined
                         -fno-sanitize-recover=all)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer,address,undefined)
endforeach()
target_compile_options(fuzz_model PRIVATE -fno-sanitize-coverage=trace-cmp) # it would slow every loop of the kernels

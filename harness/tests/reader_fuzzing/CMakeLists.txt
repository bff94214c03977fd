# The libFuzzer targets that scripts/fuzz-readers builds.
function(add_fuzz_target reader)
  add_executable(fuzz_${reader} ${reader}.c attempt.c ${ARGN})
  target_link_libraries(fuzz_${reader} PRIVATE clvet_internals)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer
    LINKER:--wrap=quit,--wrap=open_lines,--wrap=next_line)
  set_target_properties(fuzz_${reader} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()

# Each command lists the program's tests afresh, so these two have few.
add_fuzz_target(results json_mutator.c ../faulty/tunable.c)
add_fuzz_target(expectations ../faulty/tunable.c)
add_fuzz_target(npy)
add_fuzz_target(kernel_file)
add_fuzz_target(tuning json_mutator.c)
target_link_libraries(fuzz_tuning PRIVATE clvet_benchmarks clvet_kernels)

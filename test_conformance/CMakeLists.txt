file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.c)
add_library(clvet_benchmarks OBJECT ${benchmarks})
target_link_libraries(clvet_benchmarks PRIVATE clvet::test_common)
target_compile_options(clvet_benchmarks PRIVATE -fno-math-errno)

file(GLOB_RECURSE api_tests CONFIGURE_DEPENDS api/*.c api/*.cl extensions/*.c extensions/*.cl)
file(GLOB known_defects CONFIGURE_DEPENDS expectations/*-baseline.csv)
clvet_add_runner(clvet SOURCES ${api_tests} ${known_defects}
  LIBRARIES clvet_benchmarks clvet_kernels)
set_target_properties(clvet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(CLVET_SELF_TESTS)
  clvet_add_unit_tests(conformance clvet_benchmarks clvet::test_common)
  clvet_add_pytests(conformance)
  add_executable(clvet_probe tests/probe.c)
  target_link_libraries(clvet_probe PRIVATE clvet_benchmarks clvet::test_common)
  add_subdirectory(tests/fault_layer)
endif()

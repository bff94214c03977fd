file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.c)
add_library(clvet_benchmarks OBJECT ${benchmarks})
target_link_libraries(clvet_benchmarks PRIVATE clvet::test_common)
target_compile_options(clvet_benchmarks PRIVATE -fno-math-errno)

# The references must round each operation as it is written.
file(GLOB_RECURSE builtins CONFIGURE_DEPENDS builtins/*.c)
add_library(clvet_builtins OBJECT ${builtins})
clvet_embed(clvet_builtins builtins/engine/builtins_kernel.cl builtins/engine/builtins_screen.cl)
target_include_directories(clvet_builtins PRIVATE builtins)
target_link_libraries(clvet_builtins PRIVATE clvet::test_common Threads::Threads)
target_compile_options(clvet_builtins PRIVATE -fno-math-errno -ffp-contract=off)

file(GLOB_RECURSE api_tests CONFIGURE_DEPENDS api/*.c api/*.cl extensions/*.c extensions/*.cl
  language/*.c language/*.cl)
file(GLOB known_defects CONFIGURE_DEPENDS expectations/*-baseline.csv)
file(GLOB regressions CONFIGURE_DEPENDS regressions/*)
clvet_add_runner(clvet SOURCES ${api_tests} ${regressions} ${known_defects}
  LIBRARIES clvet_benchmarks clvet_builtins clvet_kernels)
set_target_properties(clvet PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Cross builds have this too, so that the references can be tested under an emulator.
if(CLVET_SELF_TESTS OR CMAKE_CROSSCOMPILING)
  add_executable(clvet_references tests/print_references.c)
  target_include_directories(clvet_references PRIVATE builtins)
  target_link_libraries(clvet_references PRIVATE clvet_builtins clvet::test_common)
  set_target_properties(clvet_references PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

if(CLVET_SELF_TESTS)
  clvet_add_unit_tests(conformance clvet_benchmarks clvet::test_common)
  clvet_add_pytests(conformance)
  add_executable(clvet_probe tests/probe.c)
  target_link_libraries(clvet_probe PRIVATE clvet_benchmarks clvet::test_common)
  add_subdirectory(tests/fault_layer)
endif()

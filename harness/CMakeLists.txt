file(GLOB sources CONFIGURE_DEPENDS
  backends/*.c base/*.c ceilings/*.c cli/*.c data/*.c measure/*.c report/*.c schedule/*.c
  stress/*.c supervisor/*.c tuning/*.c)
list(FILTER sources EXCLUDE REGEX "/(backends/openmp|ceilings/host_probes)\\.c$")
add_library(clvet_harness STATIC ${sources})
target_include_directories(clvet_harness PRIVATE .)
target_compile_definitions(clvet_harness PRIVATE CLVET_RELEASE="${PROJECT_VERSION}")
target_link_libraries(clvet_harness PRIVATE clvet::test_common Jansson::Jansson Threads::Threads)

if(TARGET OpenMP::OpenMP_C)
  target_sources(clvet_harness PRIVATE backends/openmp.c ceilings/host_probes.c)
  set_source_files_properties(ceilings/host_probes.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
  target_compile_definitions(clvet_harness PRIVATE CLVET_HAVE_OPENMP)
  target_link_libraries(clvet_harness PRIVATE OpenMP::OpenMP_C)
endif()

add_subdirectory(libraries)

# A linker takes from an archive only what is called for, and nothing calls an embedded file.
add_library(clvet_embedded OBJECT)
clvet_embed(clvet_embedded backends/opencl_prelude.cl backends/cuda_hip_prelude.cl
            backends/wide_vectors.cl ceilings/ceiling_probes.cl report/reproducer.c.in)
target_link_libraries(clvet_embedded PRIVATE clvet::test_common)
target_sources(clvet_harness INTERFACE $<TARGET_OBJECTS:$<TARGET_NAME:clvet_embedded>>)
add_dependencies(clvet_harness clvet_embedded)
add_library(clvet::harness ALIAS clvet_harness)

if(CLVET_SELF_TESTS)
  clvet_add_unit_tests(harness clvet::harness clvet::test_common Jansson::Jansson)
  target_link_libraries(test_harness_built_in_entries PRIVATE clvet_benchmarks clvet_kernels)
  clvet_add_pytests(harness)
  add_subdirectory(tests/cuda_hip)
  file(GLOB faulty CONFIGURE_DEPENDS tests/faulty/*.c tests/faulty/*.cl)
  clvet_add_runner(clvet_faulty SOURCES ${faulty} NO_CTEST)
  add_subdirectory(tests/slowed EXCLUDE_FROM_ALL)
endif()

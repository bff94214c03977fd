# The layers, lowest first. A folder can include its own headers and those of lower lines.
set(layers
  "base"
  "records data programs transcript"
  "backends gate"
  "libraries sensors settings"
  "worker kernel_files"
  "schedule upsets"
  "supervisor report reproduce"
  "ceilings"
  "run tune stress fuzz soak"
  "cli")

# A header is included as "<folder>/<name>.h". So that this finds one folder and not its neighbours,
# each gets an include directory of its own, with nothing in it but a link to the folder.
function(add_layer folder below)
  set(headers "${CMAKE_CURRENT_BINARY_DIR}/include/${folder}")
  file(MAKE_DIRECTORY "${headers}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "${headers}/${folder}" SYMBOLIC)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/(openmp|host_probes|libraries/[^/]*)\\.c$")
  add_library(clvet_${folder} OBJECT ${sources})
  target_include_directories(clvet_${folder} PUBLIC "${headers}")
  target_compile_definitions(clvet_${folder} PRIVATE CLVET_RELEASE="${PROJECT_VERSION}")
  target_link_libraries(clvet_${folder} PUBLIC clvet::test_common Jansson::Jansson ${below})
  set_property(DIRECTORY APPEND PROPERTY harness_objects $<TARGET_OBJECTS:clvet_${folder}>)
endfunction()

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF) # the objects are joined below, which needs real code
add_compile_options(-fno-lto)
set(below "")
foreach(line IN LISTS layers)
  separate_arguments(line)
  foreach(folder IN LISTS line)
    add_layer(${folder} "${below}")
  endforeach()
  list(TRANSFORM line PREPEND clvet_)
  list(APPEND below ${line})
endforeach()

clvet_embed(clvet_backends
  backends/opencl_prelude.cl backends/cuda_hip_prelude.cl backends/wide_vectors.cl
  backends/soiling.cl)
clvet_embed(clvet_ceilings ceilings/ceiling_probes.cl)
clvet_embed(clvet_upsets upsets/upset_kernels.cl upsets/finding_layout.h)
clvet_embed(clvet_reproduce reproduce/calls.c.in reproduce/reproducer.c.in)
include(libraries/Adapters.cmake)
include(transcript/Wrappers.cmake)
target_link_libraries(clvet_gate PRIVATE Pcre2::Pcre2)
target_link_libraries(clvet_kernel_files PRIVATE Pcre2::Pcre2)

set(dependencies clvet::test_common Jansson::Jansson Pcre2::Pcre2 Threads::Threads ${CMAKE_DL_LIBS})
if(TARGET OpenMP::OpenMP_C)
  target_sources(clvet_backends PRIVATE backends/openmp.c)
  target_sources(clvet_ceilings PRIVATE ceilings/host_probes.c)
  set_source_files_properties(ceilings/host_probes.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
  foreach(target clvet_backends clvet_ceilings)
    target_compile_definitions(${target} PRIVATE CLVET_HAVE_OPENMP)
    target_link_libraries(${target} PRIVATE OpenMP::OpenMP_C)
  endforeach()
  list(APPEND dependencies OpenMP::OpenMP_C)
endif()

# All the layers become one object, in which every name but `main` and the wrappers' is local. So a
# user's tests may call their own functions and variables anything.
get_directory_property(objects harness_objects)
add_library(clvet_layers STATIC ${objects})
target_include_directories(clvet_layers INTERFACE .)
target_link_libraries(clvet_layers INTERFACE ${dependencies})
set_target_properties(clvet_layers PROPERTIES LINKER_LANGUAGE C)
add_custom_command(OUTPUT harness.o
  COMMAND "${CMAKE_LINKER}" -r -o harness.o --whole-archive $<TARGET_FILE:clvet_layers>
  COMMAND "${CMAKE_OBJCOPY}" --wildcard -G main -G "__wrap_cl*" harness.o
  DEPENDS clvet_layers
  VERBATIM)
add_library(clvet_harness STATIC harness.o)
set_target_properties(clvet_harness PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(clvet_harness PRIVATE ${dependencies})
target_link_options(clvet_harness INTERFACE "${wrap_option}")
add_library(clvet::harness ALIAS clvet_harness)

if(CLVET_SELF_TESTS)
  # For tests of the parts. A linker takes from an archive only what is called for, and nothing calls
  # the embedded files.
  add_library(clvet_internals INTERFACE)
  target_link_libraries(clvet_internals INTERFACE
    $<TARGET_OBJECTS:clvet_backends> $<TARGET_OBJECTS:clvet_upsets> clvet_layers)

  clvet_add_unit_tests(harness clvet_internals)
  target_link_libraries(test_harness_built_in_entries PRIVATE clvet_benchmarks clvet_kernels)
  clvet_add_pytests(harness)
  add_subdirectory(tests/cuda_hip)
  file(GLOB faulty CONFIGURE_DEPENDS tests/faulty/*)
  clvet_add_runner(clvet_faulty SOURCES ${faulty} NO_CTEST)
  file(GLOB signatures CONFIGURE_DEPENDS tests/signatures/*)
  clvet_add_runner(clvet_signatures SOURCES ${signatures} NO_CTEST)
  add_subdirectory(tests/slowed EXCLUDE_FROM_ALL)
  add_subdirectory(tests/reader_fuzzing EXCLUDE_FROM_ALL)
endif()

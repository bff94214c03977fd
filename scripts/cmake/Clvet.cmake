# The functions that make a runner out of tests.
include_guard()

set(CLVET_DEVICE "" CACHE STRING "The device for CTest's entries, unless the environment names one")
set(CLVET_ARGS "" CACHE STRING "Options for CTest's entries, before those of the environment")

# clvet_embed(<target> <file.cl>...)
# Puts kernel files inside a target, where clvet_load_source finds them by name.
function(clvet_embed target)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedSource.cmake")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME name)
    if(file MATCHES "/regressions/[^/]*$") # which then names the tests of kernel files
      set(name "regressions/${name}")
    endif()
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded/${name}.c")
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DNAME=${name}" "-DOUTPUT=${output}"
              -P "${script}"
      DEPENDS "${file}" "${script}"
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE "${output}")
  endforeach()
endfunction()

# CTest reaches an entry only if testing is enabled in every folder above it. A plain call here
# would last only as long as the function.
function(clvet_enable_testing)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  while(folder)
    cmake_language(DEFER DIRECTORY "${folder}" CALL enable_testing)
    get_directory_property(folder DIRECTORY "${folder}" PARENT_DIRECTORY)
  endwhile()
endfunction()

# Lets C files and kernels include these headers by name. Their folders are searched last, so a
# header cannot hide one of the system's. Kernels see no folders, so not a name that two files have.
function(clvet_add_headers target)
  set(headers ${ARGN})
  list(REMOVE_DUPLICATES headers)
  list(TRANSFORM headers REPLACE ".*/" "" OUTPUT_VARIABLE names)
  foreach(header IN LISTS headers)
    get_source_file_property(path "${header}" LOCATION)
    cmake_path(GET path PARENT_PATH folder)
    target_compile_options(${target} PRIVATE "-idirafter${folder}")
    cmake_path(GET path FILENAME name)
    set(others ${names})
    list(FIND others "${name}" place)
    list(REMOVE_AT others ${place})
    if(NOT name IN_LIST others)
      clvet_embed(${target} "${path}")
    endif()
  endforeach()
endfunction()

# clvet_add_runner(<target> [SOURCES <file>...] [LIBRARIES <library>...] [NO_CTEST])
# Builds a program with clvet's command line and the given tests, and gives each a CTest entry.
# Sources that end in .cl, .inc, .program_test, .npy or -baseline.csv, and one called tuning.json,
# are embedded. A kernel file among them is a test.
# Those that end in .h or .clh can be included by C files and by kernels.
# Tests register themselves when the program starts, so LIBRARIES that hold any must be OBJECT ones.
function(clvet_add_runner target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CTEST" "" "SOURCES;LIBRARIES")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clvet_add_runner needs SOURCES before ${arg_UNPARSED_ARGUMENTS}")
  endif()
  set(embedded "\\.(cl|inc|program_test|npy)$|(^|/)tuning\\.json$|-baseline\\.csv$")
  set(kernels ${arg_SOURCES})
  list(FILTER kernels INCLUDE REGEX "${embedded}")
  list(FILTER arg_SOURCES EXCLUDE REGEX "${embedded}")
  add_executable(${target} ${arg_SOURCES})
  clvet_embed(${target} ${kernels})
  list(FILTER arg_SOURCES INCLUDE REGEX "\\.(cl)?h$")
  clvet_add_headers(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE clvet::harness clvet::test_common ${arg_LIBRARIES})
  if(CMAKE_CROSSCOMPILING)
    # scripts/board sends this loader to a board that has none.
    set(loader "${OpenCL_LIBRARY}")
    if(CLVET_FETCH_DEPENDENCIES)
      set(loader "$<TARGET_FILE:OpenCL>")
    endif()
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${loader}"
              "$<TARGET_FILE_DIR:${target}>/loader/libOpenCL.so$<$<NOT:$<PLATFORM_ID:Android>>:.1>"
      VERBATIM)
  endif()
  if(arg_NO_CTEST)
    return()
  endif()

  # CTest asks the program for its tests each time it starts. The build never runs it, so a cross
  # build needs no emulator until it is tested.
  set(entries "${CMAKE_CURRENT_BINARY_DIR}/${target}_entries.cmake")
  set(generated "${entries}")
  get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_configurations)
    set(generated "${entries}.$<CONFIG>")
    file(WRITE "${entries}" [[include("${CMAKE_CURRENT_LIST_FILE}.${CTEST_CONFIGURATION_TYPE}")]])
  endif()
  file(GENERATE OUTPUT "${generated}" CONTENT "\
set(runner [==[$<TARGET_FILE:${target}>]==])
set(emulator [==[$<TARGET_PROPERTY:${target},CROSSCOMPILING_EMULATOR>]==])
set(results_folder [==[${CMAKE_BINARY_DIR}/results]==])
set(cached_device [==[${CLVET_DEVICE}]==])
set(cached_arguments [==[${CLVET_ARGS}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/AddEntries.cmake]==])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${entries}")
  clvet_enable_testing()
endfunction()

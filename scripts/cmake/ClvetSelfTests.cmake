# The functions that add clvet's tests of itself. They all carry the label "self".
include_guard()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for clang-tidy, and the test of the layers
find_path(Cmocka_INCLUDE_DIR cmocka.h REQUIRED)
find_library(Cmocka_LIBRARY cmocka REQUIRED)
find_program(CLVET_PYTEST NAMES pytest-3 pytest REQUIRED)

# clvet_add_unit_tests(<part> <library>...)
# Makes a cmocka program, and the entry self/unit/<part>/<name>, of each tests/test_<name>.c.
function(clvet_add_unit_tests part)
  file(GLOB files CONFIGURE_DEPENDS tests/test_*.c)
  foreach(file IN LISTS files)
    string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name "${file}")
    set(target test_${part}_${name})
    add_executable(${target} "${file}")
    target_include_directories(${target} PRIVATE
      . "${PROJECT_SOURCE_DIR}/test_common/tests" "${Cmocka_INCLUDE_DIR}")
    target_link_libraries(${target} PRIVATE ${ARGN} "${Cmocka_LIBRARY}")
    add_test(NAME self/unit/${part}/${name} COMMAND ${target})
    set_tests_properties(self/unit/${part}/${name} PROPERTIES LABELS "self;unit")
  endforeach()
endfunction()

# clvet_add_pytests(<part> [<label>...])
# Makes the entry self/<part>/<name> of each tests/test_<name>.py. The suite's entries take turns on
# their device, so under `ctest -j` they should start first, and these fill the other processors.
function(clvet_add_pytests part)
  file(GLOB files CONFIGURE_DEPENDS tests/test_*.py)
  foreach(file IN LISTS files)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name "${file}")
    add_test(NAME self/${part}/${name}
      COMMAND "${CLVET_PYTEST}" -q -p no:cacheprovider "--build-dir=${PROJECT_BINARY_DIR}" "${file}"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(self/${part}/${name} PROPERTIES LABELS "self;${ARGN}" COST -1)
  endforeach()
endfunction()

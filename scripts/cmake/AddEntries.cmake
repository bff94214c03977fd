# Read by CTest, through the file that clvet_add_runner generates. Adds an entry for each test.
execute_process(COMMAND ${emulator} "${runner}" list --labels
  OUTPUT_VARIABLE listing OUTPUT_STRIP_TRAILING_WHITESPACE
  ERROR_VARIABLE error RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Cannot list the tests of ${runner} (${status}). Is it built?\n${error}")
endif()

set(environment "CLVET_ARGS=${cached_arguments} $ENV{CLVET_ARGS}")
string(REPLACE ";" "\\;" environment "${environment}")
if("$ENV{CLVET_DEVICE}" STREQUAL "")
  list(APPEND environment "CLVET_DEVICE=${cached_device}")
endif()

file(MAKE_DIRECTORY "${results_folder}")

# Entries that shared a device would disturb each other's timing. Without a pool they all use the
# same one, and take one lock. With a pool, CTest lends each entry a device of it.
set(exclusion RESOURCE_LOCK clvet_device)
string(REGEX MATCHALL "[^ \t,;]+" pool "$ENV{CLVET_DEVICE_POOL}")
if(pool)
  list(REMOVE_DUPLICATES pool)
  foreach(id IN LISTS pool)
    if(NOT id MATCHES "^[a-z]+:[0-9]+$")
      message(FATAL_ERROR "CLVET_DEVICE_POOL takes ids, as in \"opencl:0 opencl:1\", not '${id}'")
    endif()
  endforeach()
  list(TRANSFORM pool REPLACE "(.+):(.+)" [[{"id": "\1_\2"}]])
  list(JOIN pool ", " pool)
  set(CTEST_RESOURCE_SPEC_FILE "${results_folder}/device_pool.json")
  file(WRITE "${CTEST_RESOURCE_SPEC_FILE}"
    "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"clvet_devices\": [${pool}]}]}\n")
  set(exclusion RESOURCE_GROUPS clvet_devices:1)
endif()

string(REPLACE "\n" ";" lines "${listing}")
foreach(line IN LISTS lines)
  string(REPLACE " " ";" labels "${line}")
  list(POP_FRONT labels name)
  string(REPLACE "/" "." file "${name}")
  add_test("${name}" ${emulator} "${runner}" run "${name}" --ctest
    --results "${results_folder}/${file}.jsonl")
  set_tests_properties("${name}" PROPERTIES
    LABELS "${labels}" ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77 ${exclusion})
  if(NOT pool AND line MATCHES " idle_device( |$)")
    set_tests_properties("${name}" PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

file(GLOB sources CONFIGURE_DEPENDS layer/*.c faults/*.c)
add_library(clvet_faults MODULE ${sources})
target_include_directories(clvet_faults PRIVATE
  . "${PROJECT_SOURCE_DIR}/test_common/include" ${OpenCL_INCLUDE_DIRS})
target_link_libraries(clvet_faults PRIVATE Threads::Threads m)

add_library(clvet_unkillable MODULE unkillable.c)

include(entry_points/ListEntryPoints.cmake)
list_entry_points("${OpenCL_INCLUDE_DIR}/CL/cl.h" "${CMAKE_CURRENT_BINARY_DIR}/entry_points.h")
add_library(clvet_entry_points MODULE entry_points/count.c)
target_include_directories(clvet_entry_points PRIVATE
  "${CMAKE_CURRENT_BINARY_DIR}" ${OpenCL_INCLUDE_DIRS})

set_target_properties(clvet_faults clvet_unkillable clvet_entry_points PROPERTIES
  C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

clvet_add_pytests(faults faults)

# Cross-builds for Arm Linux with Debian's compilers. Set by the presets:
#   CLVET_TRIPLET   aarch64-linux-gnu or arm-linux-gnueabihf
#   CLVET_SYSROOT   a folder with the board's libraries, as scripts/board-sysroot makes
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CLVET_TRIPLET CLVET_SYSROOT)
if(NOT IS_DIRECTORY "${CLVET_SYSROOT}")
  message(FATAL_ERROR "There is no sysroot in '${CLVET_SYSROOT}'. scripts/board-sysroot makes one.")
endif()

set(CMAKE_SYSTEM_NAME Linux)
string(REGEX REPLACE "-.*" "" CMAKE_SYSTEM_PROCESSOR "${CLVET_TRIPLET}")
set(CMAKE_C_COMPILER ${CLVET_TRIPLET}-gcc)
set(CMAKE_LIBRARY_ARCHITECTURE ${CLVET_TRIPLET})

list(APPEND CMAKE_FIND_ROOT_PATH "${CLVET_SYSROOT}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(CMAKE_SKIP_BUILD_RPATH ON)

# Small images have no OpenMP runtime, so it goes into the program.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libgomp.a
  OUTPUT_VARIABLE static_openmp OUTPUT_STRIP_TRAILING_WHITESPACE)
set(OpenMP_gomp_LIBRARY "${static_openmp}" CACHE FILEPATH "GCC's OpenMP runtime")

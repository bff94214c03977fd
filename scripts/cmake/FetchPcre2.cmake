# Defines Pcre2::Pcre2 as a static library that is built from PCRE2's source.
include(FetchContent)
message(STATUS "Fetching PCRE2")
FetchContent_Declare(pcre2
  GIT_REPOSITORY https://github.com/PCRE2Project/pcre2.git GIT_TAG pcre2-10.42 GIT_SHALLOW ON
  SOURCE_SUBDIR src) # which leaves out its own CMake project, with its options and install rules
FetchContent_MakeAvailable(pcre2)

# The steps are those of its NON-AUTOTOOLS-BUILD.
set(from "${pcre2_SOURCE_DIR}/src")
configure_file("${from}/config.h.generic" "${pcre2_BINARY_DIR}/private/config.h" COPYONLY)
configure_file("${from}/pcre2.h.generic" "${pcre2_BINARY_DIR}/pcre2.h" COPYONLY)
configure_file("${from}/pcre2_chartables.c.dist" "${pcre2_BINARY_DIR}/pcre2_chartables.c" COPYONLY)
file(GLOB sources "${from}/pcre2_*.c")
list(FILTER sources EXCLUDE
  REGEX "/pcre2_(chartables|dftables|fuzzsupport|jit_(match|misc|test)|printint|ucptables)\\.c$")
add_library(clvet_pcre2 STATIC ${sources} "${pcre2_BINARY_DIR}/pcre2_chartables.c")
target_compile_definitions(clvet_pcre2 PRIVATE
  HAVE_CONFIG_H HAVE_MEMMOVE PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)
target_compile_options(clvet_pcre2 PRIVATE -w)
target_include_directories(clvet_pcre2 PRIVATE "${pcre2_BINARY_DIR}/private" "${from}")
target_include_directories(clvet_pcre2 SYSTEM PUBLIC "${pcre2_BINARY_DIR}")
add_library(Pcre2::Pcre2 ALIAS clvet_pcre2)

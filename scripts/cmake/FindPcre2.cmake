# Defines Pcre2::Pcre2. A cross build and a wheel travel, so they take the static library.
# With Pcre2_LINK_ONLY the headers are not needed, and the library that grep runs with will do.
if(CMAKE_CROSSCOMPILING)
  set(pcre2_names libpcre2-8.a)
elseif(SKBUILD)
  set(pcre2_names libpcre2-8.a pcre2-8)
else()
  set(pcre2_names pcre2-8 libpcre2-8.so.0)
endif()
find_library(Pcre2_LIBRARY NAMES ${pcre2_names})
set(pcre2_needs Pcre2_LIBRARY)
if(NOT Pcre2_LINK_ONLY)
  find_path(Pcre2_INCLUDE_DIR pcre2.h)
  list(APPEND pcre2_needs Pcre2_INCLUDE_DIR)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Pcre2
  REQUIRED_VARS ${pcre2_needs}
  REASON_FAILURE_MESSAGE "On Debian and Ubuntu, install libpcre2-dev.")

if(Pcre2_FOUND AND NOT TARGET Pcre2::Pcre2)
  add_library(Pcre2::Pcre2 UNKNOWN IMPORTED)
  set_target_properties(Pcre2::Pcre2 PROPERTIES
    IMPORTED_LOCATION "${Pcre2_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${Pcre2_INCLUDE_DIR}")
endif()

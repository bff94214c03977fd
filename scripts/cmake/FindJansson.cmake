# Defines Jansson::Jansson. A cross build and a wheel travel, so they take the static library.
if(CMAKE_CROSSCOMPILING)
  set(jansson_names libjansson.a)
elseif(SKBUILD)
  set(jansson_names libjansson.a jansson)
else()
  set(jansson_names jansson)
endif()
find_path(Jansson_INCLUDE_DIR jansson.h)
find_library(Jansson_LIBRARY NAMES ${jansson_names})

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Jansson
  REQUIRED_VARS Jansson_LIBRARY Jansson_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "On Debian and Ubuntu, install libjansson-dev.")

if(Jansson_FOUND AND NOT TARGET Jansson::Jansson)
  add_library(Jansson::Jansson UNKNOWN IMPORTED)
  set_target_properties(Jansson::Jansson PROPERTIES
    IMPORTED_LOCATION "${Jansson_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${Jansson_INCLUDE_DIR}")
endif()

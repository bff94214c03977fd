# What `cmake --install` and CPack deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(scripts "${PROJECT_SOURCE_DIR}/scripts")

function(install_cmake_package)
  set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/clvet")
  foreach(part elements test_common harness)
    set_target_properties(clvet_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS clvet_${part} EXPORT clvet
      INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  endforeach()
  install(EXPORT clvet NAMESPACE clvet:: FILE clvetTargets.cmake DESTINATION "${destination}")
  install(DIRECTORY test_common/include/clvet test_common/elements/clvet TYPE INCLUDE)

  configure_file("${scripts}/cmake/clvetConfig.cmake.in" package/clvetConfig.cmake @ONLY)
  write_basic_package_version_file(package/clvetConfigVersion.cmake COMPATIBILITY SameMinorVersion)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${destination}")
  foreach(module AddEntries Clvet EmbedSource FindJansson FindPcre2)
    install(FILES "${scripts}/cmake/${module}.cmake" DESTINATION "${destination}")
  endforeach()
endfunction()

# The scripts find their parts beside their real selves, so bin/ holds links.
function(install_scripts)
  set(destination "${CMAKE_INSTALL_DATADIR}/clvet")
  file(RELATIVE_PATH from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/clvet")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/links")
  foreach(script board clvet-page clvet-profile)
    string(REGEX REPLACE "^clvet-" "" name ${script})
    set(link "${PROJECT_BINARY_DIR}/links/clvet-${name}")
    file(CREATE_LINK "${from_bin}/${script}" "${link}" SYMBOLIC)
    install(PROGRAMS "${scripts}/${script}" DESTINATION "${destination}")
    install(FILES "${link}" TYPE BIN)
  endforeach()
  install(PROGRAMS "${scripts}/board-agent" DESTINATION "${destination}")
  install(DIRECTORY "${scripts}/clvet_scripts" DESTINATION "${destination}"
    PATTERN __pycache__ EXCLUDE)
endfunction()

function(install_man_page name program summary)
  set(page "${PROJECT_BINARY_DIR}/${name}.1")
  set(writer "${scripts}/cmake/ManPage.cmake")
  add_custom_command(OUTPUT "${page}"
    COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DPROGRAM=${program}" "-DSUMMARY=${summary}"
            -DVERSION=${PROJECT_VERSION} "-DOUTPUT=${page}" -P "${writer}"
    DEPENDS "${program}" "${writer}"
    VERBATIM)
  add_custom_target(${name}_man_page ALL DEPENDS "${page}")
  install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endfunction()

install(TARGETS clvet)
set(CPACK_GENERATOR TGZ)
if(CMAKE_CROSSCOMPILING)
  # A board needs the program alone, and perhaps the loader.
  install(DIRECTORY "${PROJECT_BINARY_DIR}/loader" DESTINATION "${CMAKE_INSTALL_LIBDIR}/clvet")
else()
  if(NOT CLVET_FETCH_DEPENDENCIES)
    install_cmake_package()
  endif()
  install_scripts()
  install_man_page(clvet $<TARGET_FILE:clvet> "check and time kernels on compute devices")
  install_man_page(clvet-board "${scripts}/board" "run clvet on a board over ssh or adb")
  install(FILES "${scripts}/completion.bash" RENAME clvet
    DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(DIRECTORY docs examples TYPE DOC PATTERN "build*" EXCLUDE)
  install(FILES README.md LICENSE TYPE DOC OPTIONAL)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "clvet maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Checks kernels against a CPU reference, and times those that are
right. Includes the library and the CMake package for testing your own.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3 (>= 3.10), python3-jinja2, python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "opencl-icd, cmake, libjansson-dev, ocl-icd-opencl-dev, openssh-client, adb")
include(CPack)

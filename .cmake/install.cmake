# Install rules, and the Debian package that CPack makes of them.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/sayso)

install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES LICENSE TYPE DOC RENAME copyright)
if(SAYSO_BUILD_PROGRAM)
  install(TARGETS sayso_program)
endif()

# Two export sets, so that find_package(sayso) works where the libraries of sayso::io are missing.
foreach(part core io)
  if(TARGET sayso_${part})
    install(TARGETS sayso_${part} EXPORT sayso-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT sayso-${part} NAMESPACE sayso:: DESTINATION ${package_folder})
  endif()
endforeach()
write_basic_package_version_file(sayso-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES .cmake/sayso-config.cmake .cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/sayso-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name sayso sayso-io)
  configure_file(.cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "the sayso authors")
  set(CPACK_PACKAGE_DESCRIPTION "Checks that a known speaker said a known phrase, with C++20 headers or a program.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ${SAYSO_BUILD_PROGRAM})
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "libxtensor-dev (>= 0.24)" "libxsimd-dev (>= 8.1)"
         "nlohmann-json3-dev (>= 3.10)" libsndfile1-dev libsoxr-dev libcsv-dev zlib1g-dev)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libtbb-dev)
  if(SAYSO_BUILD_PROGRAM AND SAYSO_MARCH STREQUAL native)
    file(CONFIGURE OUTPUT native-warning.cmake CONTENT [[message(WARNING
      "This program runs only on processors like this one. For any processor, configure with -DSAYSO_MARCH=")]])
    set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/native-warning.cmake)
  endif()
  include(CPack)
endif()

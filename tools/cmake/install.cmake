# What `cmake --install` and CPack give: every target that `segue_export` was told of, the headers,
# the CMake package, the schema and the manual.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Sets `result` to the calls that find the packages whose targets the given ones link.
function(segue_find_calls result)
  set(calls)
  foreach(target IN LISTS ARGN)
    get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "[A-Za-z0-9_]+::[A-Za-z0-9_]+" imported "${links}")
    list(FILTER imported EXCLUDE REGEX "^(segue|glm|tl)::")
    foreach(link IN LISTS imported)
      string(REGEX MATCH "(.+)::(.+)" link ${link})
      set(name ${CMAKE_MATCH_2})
      if(CMAKE_MATCH_1 STREQUAL "PkgConfig")
        set(check "pkg_check_modules(${name} QUIET IMPORTED_TARGET ${${name}_MODULE_NAME})")
        list(APPEND calls "find_package(PkgConfig QUIET)" "if(PKG_CONFIG_FOUND)\n  ${check}\nendif()")
      elseif(CMAKE_MATCH_1 STREQUAL "Boost")
        list(APPEND calls "find_package(Boost QUIET CONFIG)")
      else()
        list(APPEND calls "find_package(${CMAKE_MATCH_1} QUIET)")
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES calls)
  list(JOIN calls "\n" calls)
  set(${result} "${calls}" PARENT_SCOPE)
endfunction()

if(TARGET segue_command AND NOT CMAKE_CROSSCOMPILING)
  set(schema ${PROJECT_BINARY_DIR}/graph.schema.json)
  add_custom_command(OUTPUT ${schema} COMMAND segue_command schema > ${schema} DEPENDS segue_command)
  add_custom_target(segue_schema ALL DEPENDS ${schema})
  install(FILES ${schema} DESTINATION ${CMAKE_INSTALL_DATADIR}/segue)
endif()

get_property(targets GLOBAL PROPERTY SEGUE_EXPORTED)
install(TARGETS ${targets} EXPORT segue INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(target IN LISTS targets)
  get_target_property(folder ${target} SOURCE_DIR)
  if(IS_DIRECTORY ${folder}/include)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()
  if(BUILD_SHARED_LIBS)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/${bin_to_lib}")
  endif()
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/segue)
segue_find_calls(SEGUE_FIND_CALLS ${targets})
configure_file(tools/cmake/segue-config.cmake.in package/segue-config.cmake @ONLY)
write_basic_package_version_file(package/segue-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT segue NAMESPACE segue:: FILE segue-targets.cmake DESTINATION ${package_folder})
install(FILES
  ${PROJECT_BINARY_DIR}/package/segue-config.cmake
  ${PROJECT_BINARY_DIR}/package/segue-config-version.cmake
  plugins/loader/plugin.cmake
  tools/scenario/scenarios.cmake
  DESTINATION ${package_folder})

install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY examples/plugin DESTINATION ${CMAKE_INSTALL_DATADIR}/segue PATTERN build EXCLUDE)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_VENDOR segue)
  set(CPACK_PACKAGE_CONTACT segue CACHE STRING "The maintainer that the Debian package names")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The libraries above the first blank line of packages.txt are those that segue's own link.
  file(READ tools/packages.txt packages)
  string(REGEX REPLACE "\n\n.*" "" packages "${packages}")
  string(REGEX MATCHALL "[a-z0-9.+-]+-dev" packages "${packages}")
  list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libexpected-dev, libglm-dev")
  include(CPack)
endif()

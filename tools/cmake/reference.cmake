# The target `reference`: Doxygen's pages for the public headers, in reference/ of the build folder.

find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
  add_custom_target(reference
    COMMAND ${CMAKE_COMMAND} -E echo "The reference needs Doxygen: install it, and run cmake again."
    COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

block()
  get_property(targets GLOBAL PROPERTY SEGUE_EXPORTED)
  foreach(target IN LISTS targets)
    get_target_property(folder ${target} SOURCE_DIR)
    if(IS_DIRECTORY ${folder}/include)
      list(APPEND folders ${folder}/include)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES folders)

  set(DOXYGEN_HTML_OUTPUT reference)
  set(DOXYGEN_USE_MDFILE_AS_MAINPAGE ${PROJECT_SOURCE_DIR}/docs/api.md)
  set(DOXYGEN_STRIP_FROM_PATH ${PROJECT_SOURCE_DIR})
  set(DOXYGEN_STRIP_FROM_INC_PATH ${folders})
  set(DOXYGEN_EXCLUDE_SYMBOLS segue::shapes)
  set(DOXYGEN_WARN_AS_ERROR FAIL_ON_WARNINGS)
  foreach(setting EXTRACT_ALL JAVADOC_AUTOBRIEF GENERATE_TREEVIEW HIDE_SCOPE_NAMES QUIET)
    set(DOXYGEN_${setting} YES)
  endforeach()
  foreach(setting HAVE_DOT SHOW_USED_FILES SORT_MEMBER_DOCS STRIP_CODE_COMMENTS)
    set(DOXYGEN_${setting} NO)
  endforeach()
  doxygen_add_docs(reference ${DOXYGEN_USE_MDFILE_AS_MAINPAGE} ${folders})
endblock()

if(SEGUE_INSTALL)
  include(GNUInstallDirs)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/reference TYPE DOC OPTIONAL)
endif()

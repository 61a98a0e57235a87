# Debian has no Windows builds of the libraries that segue's logic needs, but their headers are
# enough. They are linked into a folder of their own, away from the headers of Linux's C library.

set(mingw_headers ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${mingw_headers})
foreach(library boost fmt glm rapidjson tl)
  file(CREATE_LINK /usr/include/${library} ${mingw_headers}/${library} SYMBOLIC)
endforeach()
set(RAPIDJSON_INCLUDE_DIR ${mingw_headers} CACHE PATH "")

foreach(target Boost::headers fmt::fmt glm::glm tl::expected)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${mingw_headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

macro(provide_package method name)
  if("${name}" MATCHES "^(Boost|fmt|glm|tl-expected)$")
    set(${name}_FOUND TRUE)
  elseif("${name}" STREQUAL "GTest")
    add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
    set(GTest_FOUND TRUE)
  endif()
endmacro()
cmake_language(SET_DEPENDENCY_PROVIDER provide_package SUPPORTED_METHODS FIND_PACKAGE)

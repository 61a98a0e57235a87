cmake_minimum_required(VERSION 3.25)
project(segue VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Plans and plays character behaviour and animation")

include(CMakeDependentOption)
option(SEGUE_POSE "Build poses, and the plugins and tools, which need them" ON)
cmake_dependent_option(SEGUE_TOOLS "Build the segue command" ${PROJECT_IS_TOP_LEVEL} SEGUE_POSE OFF)
cmake_dependent_option(SEGUE_DRAW "Build segue draw, which needs Graphviz" ON SEGUE_TOOLS OFF)
cmake_dependent_option(SEGUE_EDITOR "Build segue edit and replays, which need npm" ON SEGUE_DRAW OFF)
cmake_dependent_option(SEGUE_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL} SEGUE_POSE OFF)
option(SEGUE_INSTALL "Install segue with `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
option(SEGUE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    unset(CMAKE_CXX_COMPILER_LAUNCHER CACHE)
  endif()
endif()

include(tools/cmake/targets.cmake)

add_subdirectory(planner)
add_subdirectory(graph)
add_subdirectory(controllers)
if(SEGUE_POSE)
  add_subdirectory(pose)
  add_subdirectory(plugins)
endif()

if(SEGUE_TOOLS)
  add_subdirectory(tools)
endif()

if(SEGUE_EXAMPLES)
  add_subdirectory(examples)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/reference.cmake)
endif()

if(SEGUE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(SEGUE_INSTALL)
  include(tools/cmake/install.cmake)
endif()

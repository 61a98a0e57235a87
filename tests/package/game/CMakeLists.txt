# A game without exceptions or RTTI. SEGUE_FROM is package, subdirectory or git.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

cmake_path(SET repository NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
include(untouched.cmake)
note_settings(before)

if(SEGUE_FROM STREQUAL "package")
  find_package(segue 0.1 REQUIRED)
elseif(SEGUE_FROM STREQUAL "subdirectory")
  add_subdirectory(${repository} segue)
  expect_only_libraries(${repository})
else()
  include(FetchContent)
  FetchContent_Declare(segue GIT_REPOSITORY file://${repository} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(segue)
endif()

note_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "segue changed the game's settings from\n${before}\nto\n${after}")
endif()

add_executable(game ${repository}/examples/visitor/main.cpp throw_exception.cpp)
target_link_libraries(game PRIVATE segue::segue)
target_compile_options(game PRIVATE -fno-exceptions -fno-rtti)

enable_testing()
add_test(NAME visitor COMMAND game ${repository}/examples/visitor/visitor.graph.json)
set_tests_properties(visitor PROPERTIES PASS_REGULAR_EXPRESSION "arrived in greet.* m up\n$")

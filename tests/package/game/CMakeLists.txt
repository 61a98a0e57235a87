# A game without exceptions or RTTI: the example in the folder VISITOR. It fetches segue from
# SEGUE_URL, or adds SEGUE_FOLDER, or else finds the installed package.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

include(untouched.cmake)
note_settings(before)

if(SEGUE_URL)
  include(FetchContent)
  # These are the folders that tools/packages then adds, so that ccache serves that build.
  FetchContent_Declare(segue GIT_REPOSITORY ${SEGUE_URL} GIT_TAG origin/main
                       SOURCE_DIR ${PROJECT_SOURCE_DIR}/segue BINARY_DIR ${PROJECT_BINARY_DIR}/segue)
  FetchContent_MakeAvailable(segue)
  expect_only_libraries(${segue_SOURCE_DIR})
elseif(SEGUE_FOLDER)
  add_subdirectory(${SEGUE_FOLDER} segue)
  expect_only_libraries(${SEGUE_FOLDER})
else()
  find_package(segue 0.1 REQUIRED)
endif()

note_settings(after)
if(NOT before STREQUAL after)
  message(FATAL_ERROR "segue changed the game's settings from\n${before}\nto\n${after}")
endif()

add_executable(game ${VISITOR}/main.cpp throw_exception.cpp)
target_link_libraries(game PRIVATE segue::segue)
target_compile_options(game PRIVATE -fno-exceptions -fno-rtti)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=[^ ]*undefined")
  target_compile_options(game PRIVATE -frtti)  # That sanitizer reads the type of every object.
endif()

enable_testing()
add_test(NAME visitor COMMAND game ${VISITOR}/visitor.graph.json)
set_tests_properties(visitor PROPERTIES PASS_REGULAR_EXPRESSION "arrived in greet.* m up\n$")

find_package(GTest REQUIRED)
include(GoogleTest)

set(SEGUE_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH
    "A folder of third-party animation files; the tests that read it are skipped without it")

set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
file(MAKE_DIRECTORY ${locales})
add_test(NAME Locale.IsMade COMMAND localedef -i de_DE -f UTF-8 ${locales}/commas)
set_tests_properties(Locale.IsMade PROPERTIES FIXTURES_SETUP locale)
set(in_commas LOCPATH=${locales} SEGUE_TEST_LOCALE=commas
  LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/locale_leaks.txt)

# segue_test(NAME [ANY_LOCALE] SOURCES file... LIBRARIES target...) makes the GoogleTest program
# NAME_test. With ANY_LOCALE, it is run once more in a locale with decimal commas.
function(segue_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ANY_LOCALE "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  segue_settings(${name}_test)
  # Test bodies gain nothing from the optimiser, and compile several times as fast without it.
  target_compile_options(${name}_test PRIVATE -O0)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock_main test_folders)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST)
  if(arg_ANY_LOCALE)
    target_link_libraries(${name}_test PRIVATE test_locale)
    add_test(NAME Locale.${name} COMMAND ${name}_test --gtest_brief=1)
    set_tests_properties(Locale.${name} PROPERTIES
      FIXTURES_REQUIRED locale ENVIRONMENT "${in_commas}")
  endif()
endfunction()

add_library(test_allocations OBJECT allocations.cpp)
segue_settings(test_allocations)

add_library(test_locale OBJECT locale.cpp)
segue_settings(test_locale)
target_link_libraries(test_locale PRIVATE GTest::gtest)

add_library(test_folders STATIC folders.cpp)
segue_settings(test_folders)
set_source_files_properties(folders.cpp PROPERTIES COMPILE_DEFINITIONS
  "SEGUE_ASSETS=\"${SEGUE_ASSETS}\";SEGUE_SOURCE=\"${PROJECT_SOURCE_DIR}\";SEGUE_BUILD=\"${PROJECT_BINARY_DIR}\"")

add_subdirectory(planner)
add_subdirectory(graph)
add_subdirectory(controllers)
add_subdirectory(platforms)
if(NOT SEGUE_POSE)
  return()
endif()

add_subdirectory(pose)
add_subdirectory(plugins)
if(SEGUE_DRAW)
  add_subdirectory(draw)
endif()
if(SEGUE_EDITOR)
  add_subdirectory(editor)
endif()
if(SEGUE_GLTF)
  add_subdirectory(soak)
endif()
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(package)
add_subdirectory(project)
if(SEGUE_TOOLS)
  add_subdirectory(tools)
endif()

find_package(fmt REQUIRED)

foreach(name future probe throwing unrelated unresolved)
  segue_add_plugin(${name} libraries/${name}.cpp)
  list(APPEND libraries ${name})
endforeach()
segue_add_plugin(checked ${PROJECT_SOURCE_DIR}/examples/plugin/lamp.cpp)
target_compile_definitions(checked PRIVATE _GLIBCXX_DEBUG)
foreach(library checked ${libraries})
  segue_settings(${library})
  target_compile_options(${library} PRIVATE -O0)
endforeach()

segue_test(kit
  SOURCES actions_test.cpp life_cycle_test.cpp loader_test.cpp particles_test.cpp schema_test.cpp
          trial.cpp
  LIBRARIES segue::actions segue::controllers segue::loader segue::particles fmt::fmt)
segue_units(kit_test "all=.")
target_compile_definitions(kit_test PRIVATE
  LIBRARY_FOLDER="$<TARGET_FILE_DIR:probe>" LIBRARY_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
add_dependencies(kit_test checked ${libraries})

if(NOT TARGET segue::command)
  return()
endif()

add_test(NAME Command.ControllersListsAPluginsFields
         COMMAND segue::command controllers --plugin $<TARGET_FILE:probe>)
set_tests_properties(Command.ControllersListsAPluginsFields PROPERTIES PASS_REGULAR_EXPRESSION
  "\n    play +What it plays.*\nprobe: .*\n  tag +The text of its events \\(required: a string\\)")

add_test(NAME Command.SchemaHasAPluginsControllers
         COMMAND segue::command schema --plugin $<TARGET_FILE:probe>)
set_tests_properties(Command.SchemaHasAPluginsControllers PROPERTIES
  PASS_REGULAR_EXPRESSION "\"const\": \"probe\"")

add_test(NAME Command.StopsAtAPluginThatDoesNotLoad
         COMMAND segue::command controllers --plugin $<TARGET_FILE:future>)
set_tests_properties(Command.StopsAtAPluginThatDoesNotLoad PROPERTIES
  PASS_REGULAR_EXPRESSION "error.plugin-version" FAIL_REGULAR_EXPRESSION "Asset formats")

if(TARGET blink)
  segue_add_scenarios(blink blink ARGUMENTS --plugin $<TARGET_FILE:blink>)
endif()

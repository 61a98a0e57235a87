find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

segue_test(scenarios ANY_LOCALE SOURCES scenarios_test.cpp LIBRARIES segue::scenario)
segue_test(tools
  SOURCES check_test.cpp command_test.cpp explore_test.cpp files.cpp latency_test.cpp
          runner_test.cpp saved_forms_test.cpp suite_test.cpp doorbell/doorbell_test.cpp
  LIBRARIES segue::check fmt::fmt pugixml::pugixml)
segue_units(tools_test "all=^[a-z_]+\\.cpp")
target_compile_definitions(tools_test PRIVATE
  DOORBELL_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/doorbell" $<$<BOOL:${SEGUE_DRAW}>:SEGUE_DRAW>)
add_dependencies(tools_test segue_command)

segue_add_scenarios(popup ${PROJECT_SOURCE_DIR}/examples/popup FPS 24 90)
segue_add_scenarios(none ${PROJECT_SOURCE_DIR}/planner)
set_tests_properties(none.planner PROPERTIES PASS_REGULAR_EXPRESSION "no-scenarios")

segue_library(scenario
  commands/commands.cpp
  commands/expectations.cpp
  commands/inputs.cpp
  commands/motions.cpp
  commands/prints.cpp
  commands/time.cpp
  coverage.cpp
  json_text.cpp
  json_timeline.cpp
  names.cpp
  rounded.cpp
  scenario.cpp
  stage.cpp
  suite.cpp
  text_timeline.cpp
  words.cpp)
segue_units(segue_scenario "all=.*")
target_include_directories(segue_scenario SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(segue_scenario PUBLIC segue::segue segue::messages PRIVATE fmt::fmt)

include(scenarios.cmake)

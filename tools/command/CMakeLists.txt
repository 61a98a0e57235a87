find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)

add_executable(segue_command
  console.cpp
  junit.cpp
  main.cpp
  settings.cpp

  bake.cpp
  bench.cpp
  check.cpp
  controllers.cpp
  explore.cpp
  init.cpp
  inspect.cpp
  route.cpp
  run.cpp
  schema.cpp
  test.cpp)
add_executable(segue::command ALIAS segue_command)
set_target_properties(segue_command PROPERTIES OUTPUT_NAME segue)
segue_export(segue_command command)
segue_settings(segue_command)
segue_units(segue_command
  "basic=^(console|junit|settings|bake|check|explore|init|inspect|route|run|test)\\.cpp"
  "types=^(controllers|schema)\\.cpp")
# Parsing arguments takes no time to run, but long to optimise.
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS "SEGUE_VERSION=\"${PROJECT_VERSION}\""
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(segue_command PRIVATE segue::check CLI11::CLI11 fmt::fmt pugixml::pugixml)
target_link_libraries(segue_command PRIVATE segue::files segue::tbb TBB::tbb)

if(SEGUE_DRAW)
  target_sources(segue_command PRIVATE draw.cpp)
  target_link_libraries(segue_command PRIVATE segue::draw)
  set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS SEGUE_DRAW)
endif()
if(SEGUE_EDITOR)
  target_sources(segue_command PRIVATE edit.cpp replay.cpp)
  target_link_libraries(segue_command PRIVATE segue::editor)
  set_property(SOURCE main.cpp APPEND PROPERTY COMPILE_DEFINITIONS SEGUE_EDITOR)
else()
  target_sources(segue_command PRIVATE no_replay.cpp)
endif()

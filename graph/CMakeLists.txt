find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

segue_library(graph
  explain.cpp
  graph.cpp
  names.cpp
  portable_math.cpp

  asset/assemble.cpp
  asset/binding.cpp
  asset/curve.cpp
  asset/names.cpp
  asset/root_track.cpp
  asset/skeleton.cpp
  asset/validate.cpp

  expr/calculate.cpp
  expr/compile.cpp
  expr/tokens.cpp

  load/clips.cpp
  load/controllers.cpp
  load/declare.cpp
  load/layers.cpp
  load/layout.cpp
  load/load.cpp
  load/loading.cpp
  load/roots.cpp
  load/routes.cpp
  load/spec.cpp
  load/states.cpp
  load/supplier.cpp
  load/tally.cpp
  load/transitions.cpp
  load/value_reader.cpp

  play/clip_events.cpp
  play/inertia.cpp
  play/markers.cpp
  play/mix_pass.cpp
  play/motions.cpp
  play/score.cpp
  play/timing_pass.cpp
  play/travel.cpp

  route/entry.cpp
  route/forecast.cpp
  route/inputs.cpp
  route/rehearsal.cpp
  route/requests.cpp
  route/rules.cpp
  route/scratch.cpp
  route/stepper.cpp

  run/activations.cpp
  run/character.cpp
  run/character_motions.cpp
  run/character_routes.cpp
  run/commands.cpp
  run/hooks.cpp
  run/scheduler.cpp
  run/signals.cpp

  schema/described.cpp
  schema/json_schema.cpp

  snapshot/carry_over.cpp
  snapshot/character_snapshots.cpp
  snapshot/saved.cpp
  snapshot/stored.cpp
  snapshot/stored_block.cpp

  text/diagnostic.cpp
  text/file.cpp
  text/json.cpp
  text/suggestion.cpp)
# run/signals.cpp stays apart, so that a game that connects no slot links none of Boost.Signals2.
segue_units(segue_graph
  "load=^load/" "schema=^schema/" "names=^(expr/|asset/root|[a-z]+\\.cpp)" "steps=^(play|route)/"
  "character=^(run/[^s]|run/sch|snapshot/)")
target_include_directories(segue_graph SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(segue_graph
  PUBLIC segue::planner Boost::headers glm::glm tl::expected
  PRIVATE fmt::fmt)

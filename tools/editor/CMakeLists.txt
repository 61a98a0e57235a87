find_package(PkgConfig REQUIRED)
pkg_check_modules(Glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
find_package(Threads REQUIRED)
find_program(NPM npm REQUIRED)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(installed ${page}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed}
  COMMAND ${NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${page}/package-lock.json
  WORKING_DIRECTORY ${page}
  COMMENT "Installing the page's packages")

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/*)
add_custom_command(OUTPUT page.cpp
  COMMAND ${NPM} run --silent bundle -- ${CMAKE_CURRENT_BINARY_DIR}/page.cpp
  DEPENDS ${installed} ${page}/bundle.ts ${page_sources}
  WORKING_DIRECTORY ${page}
  COMMENT "Bundling the page"
  VERBATIM)

segue_library(editor
  live/places.cpp
  live/playback.cpp
  live/scenario_file.cpp
  live/server.cpp
  live/session.cpp
  live/workspace.cpp
  page.cpp
  replay.cpp
  report/base64.cpp
  report/frame.cpp
  report/model.cpp
  report/scene.cpp)
target_link_libraries(segue_editor
  PUBLIC segue::scenario
  PRIVATE segue::check segue::draw segue::files fmt::fmt PkgConfig::Glib
          PkgConfig::Httplib Threads::Threads)
segue_units(segue_editor "live=^live/(places|playback|scenario_file|session|workspace)" "report=^rep")

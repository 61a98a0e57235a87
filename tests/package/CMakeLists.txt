# segue as other projects get it. tools/packages has the checks that take minutes.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(game ${CMAKE_CURRENT_SOURCE_DIR}/game)
set(visitor ${PROJECT_SOURCE_DIR}/examples/visitor)
set(toolchain
  -G ${CMAKE_GENERATOR}
  -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
  -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
  -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS})

# Adds a test that configures the project in `source`, builds it and runs its tests.
function(test_project name source)
  add_test(NAME Package.${name} COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${source} -DBUILD=${CMAKE_CURRENT_BINARY_DIR}/${name} "-DOPTIONS=${toolchain};${ARGN}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/test_project.cmake)
endfunction()

if(TARGET visitor)
  add_test(NAME Example.VisitorArrivesWhenDue
           COMMAND visitor ${visitor}/visitor.graph.json)
  set_tests_properties(Example.VisitorArrivesWhenDue PROPERTIES PASS_REGULAR_EXPRESSION
    "due at 1.80 s\narrived in bench/rest at 1.80 s\n.* 1.1 m .* 3.10 s\n.* 3.10 s\n.* 1.4 m up\n$")
endif()

add_test(NAME Package.SubprojectLeavesTheGameAlone COMMAND ${CMAKE_COMMAND} --fresh ${toolchain}
  -S ${game} -B ${CMAKE_CURRENT_BINARY_DIR}/subproject
  -DSEGUE_FOLDER=${PROJECT_SOURCE_DIR} -DVISITOR=${visitor})

if(NOT (SEGUE_INSTALL AND SEGUE_TOOLS AND SEGUE_GLTF))
  return()
endif()

add_test(NAME Package.InstallsAndMoves COMMAND ${CMAKE_COMMAND}
  -DBUILD=${PROJECT_BINARY_DIR} -DPREFIX=${prefix} -P ${CMAKE_CURRENT_SOURCE_DIR}/install_and_move.cmake)
set_tests_properties(Package.InstallsAndMoves PROPERTIES FIXTURES_SETUP installed)

set(installed -DCMAKE_PREFIX_PATH=${prefix})
test_project(PluginTemplatePassesItsScenarios ${prefix}/share/segue/plugin ${installed})
test_project(GameRunsTheVisitor ${game} ${installed} -DVISITOR=${visitor})
test_project(EachHeaderCompilesAlone ${CMAKE_CURRENT_SOURCE_DIR}/headers ${installed})
set_tests_properties(
  Package.PluginTemplatePassesItsScenarios Package.GameRunsTheVisitor
  Package.EachHeaderCompilesAlone
  PROPERTIES FIXTURES_REQUIRED installed)

add_test(NAME Package.GettingStartedCanBeFollowed
  COMMAND ${PROJECT_SOURCE_DIR}/tests/project/follow_page ${PROJECT_SOURCE_DIR}/docs/start.md
          ${CMAKE_CURRENT_BINARY_DIR}/start ${PROJECT_SOURCE_DIR}/examples/visitor/visitor.glb)
set_tests_properties(Package.GettingStartedCanBeFollowed PROPERTIES FIXTURES_REQUIRED installed
  ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}"
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${prefix}/bin)

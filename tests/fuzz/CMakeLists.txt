foreach(library scenario actions particles gltf aseprite assimp fbx lottie md2 mmd spine)
  if(NOT TARGET segue::${library})
    return()
  endif()
endforeach()

find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)

add_library(fuzz_targets STATIC
  asset_seeds.cpp
  asset_targets.cpp
  bundle.cpp
  checks.cpp
  game.cpp
  graph_seeds.cpp
  graph_targets.cpp
  mutator.cpp
  stock.cpp
  targets.cpp)
segue_settings(fuzz_targets)
target_include_directories(fuzz_targets
  PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/pose)
target_link_libraries(fuzz_targets
  PUBLIC segue::scenario fmt::fmt test_folders
  PRIVATE segue::importing import_samples test_graphs meshoptimizer::meshoptimizer pugixml::pugixml)

option(SEGUE_FUZZ "Build the fuzzer, which needs the flags of the fuzz preset" OFF)
if(SEGUE_FUZZ)
  # Highway forces inlining where it sees the optimiser, and the instrumented kernels then take over
  # ten minutes to build. Their branches are the same for every instruction set.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/pose/kernels/kernels.cpp
    TARGET_DIRECTORY segue_pose PROPERTIES
    COMPILE_DEFINITIONS "HWY_BROKEN_TARGETS=(HWY_SSE4+HWY_AVX3+HWY_AVX3_DL)"
    COMPILE_OPTIONS "-U__OPTIMIZE__;-fno-sanitize=fuzzer-no-link,alignment,null,pointer-overflow")
  # The fuzzer is to follow segue's branches, not those of the code that feeds it.
  target_compile_options(fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link,undefined)
  set_source_files_properties(mutator.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)

  add_executable(fuzzer fuzzer.cpp)
  segue_settings(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
  segue_test(fuzz SOURCES inspect_test.cpp replay_test.cpp LIBRARIES fuzz_targets)
  add_dependencies(fuzz_test segue_command)
endif()

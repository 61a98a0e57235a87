find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

# segue_benchmark(NAME SOURCES file... LIBRARIES target...) makes the program NAME_benchmark.
function(segue_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_benchmark ${arg_SOURCES})
  segue_settings(${name}_benchmark)
  target_include_directories(${name}_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_benchmark
    PRIVATE ${arg_LIBRARIES} benchmark::benchmark_main test_folders)
endfunction()

if(SEGUE_GLTF)
  add_library(pose_scenes STATIC pose_scenes.cpp)
  segue_settings(pose_scenes)
  target_link_libraries(pose_scenes PUBLIC segue::segue test_gltf_files PRIVATE fmt::fmt)
  segue_benchmark(pose SOURCES pose_benchmark.cpp LIBRARIES pose_scenes)
  if(TARGET segue::tbb)
    segue_benchmark(crowd SOURCES crowd_benchmark.cpp LIBRARIES pose_scenes segue::tbb)
  endif()

  set(SEGUE_OZZ "" CACHE PATH "Where ozz-animation 0.16 is installed, to build peer_benchmark")
  if(SEGUE_OZZ)
    foreach(part animation_offline animation base)
      find_library(SEGUE_OZZ_${part} NAMES ozz_${part} ozz_${part}_r PATHS ${SEGUE_OZZ}/lib REQUIRED)
      list(APPEND ozz_libraries ${SEGUE_OZZ_${part}})
    endforeach()
    segue_benchmark(peer
      SOURCES peer_benchmark.cpp peer_crowd.cpp LIBRARIES pose_scenes ${ozz_libraries})
    target_include_directories(peer_benchmark SYSTEM PRIVATE ${SEGUE_OZZ}/include)
    # Its API takes containers of the compiler's own vector type.
    target_compile_options(peer_benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-ignored-attributes>)
  endif()
endif()

if(SEGUE_ASEPRITE AND SEGUE_ASSIMP AND SEGUE_FBX AND SEGUE_LOTTIE AND SEGUE_MD2 AND SEGUE_MMD
   AND SEGUE_SPINE)
  segue_benchmark(import SOURCES import_benchmark.cpp LIBRARIES segue::segue import_samples)
endif()

if(SEGUE_TOOLS)
  segue_benchmark(tools SOURCES tools_benchmark.cpp LIBRARIES segue::check fmt::fmt)
endif()

if(SEGUE_GLTF)
  segue_benchmark(logic SOURCES logic_benchmark.cpp LIBRARIES segue::segue test_graphs)
  segue_benchmark(load SOURCES load_benchmark.cpp LIBRARIES segue::segue fmt::fmt)
endif()

find_package(meshoptimizer REQUIRED)
find_package(TinyGLTF REQUIRED)

segue_library(gltf
  accessors.cpp
  clips.cpp
  document.cpp
  gltf.cpp
  nodes.cpp
  views.cpp)
target_include_directories(segue_gltf SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(segue_gltf
  PUBLIC segue::graph
  PRIVATE segue::importing meshoptimizer::meshoptimizer TinyGLTF::TinyGLTF)

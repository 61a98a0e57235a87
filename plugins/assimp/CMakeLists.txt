find_package(assimp REQUIRED)
find_package(pugixml REQUIRED)

segue_library(assimp
  assimp.cpp
  bvh.cpp
  collada.cpp
  collada_clips.cpp
  collada_document.cpp
  collada_sampler.cpp
  isolation.cpp
  scene.cpp
  wire.cpp)
target_link_libraries(segue_assimp
  PUBLIC segue::graph
  PRIVATE segue::importing assimp::assimp pugixml::pugixml)

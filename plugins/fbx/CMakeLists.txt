find_package(ZLIB REQUIRED)

segue_library(fbx
  binary.cpp
  clip.cpp
  document.cpp
  extrapolation.cpp
  fbx.cpp
  keys.cpp
  layers.cpp
  node.cpp
  record.cpp
  scene.cpp
  take.cpp
  text.cpp)
target_link_libraries(segue_fbx PUBLIC segue::graph PRIVATE segue::importing ZLIB::ZLIB)

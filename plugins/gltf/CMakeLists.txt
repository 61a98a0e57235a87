find_package(meshoptimizer REQUIRED)
find_package(TinyGLTF QUIET)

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
  PRIVATE segue::importing meshoptimizer::meshoptimizer)

if(TinyGLTF_FOUND)
  target_link_libraries(segue_gltf PRIVATE TinyGLTF::TinyGLTF)
else()
  # vcpkg's port is the bare header.
  find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
  target_sources(segue_gltf PRIVATE tinygltf.cpp)
  target_include_directories(segue_gltf SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
  target_compile_definitions(segue_gltf PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()

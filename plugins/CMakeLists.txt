option(SEGUE_GLTF "Build the glTF importer" ON)
if(SEGUE_GLTF)
  add_subdirectory(gltf)
endif()

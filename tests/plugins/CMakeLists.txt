add_subdirectory(import)
if(SEGUE_GLTF)
  add_subdirectory(gltf)
endif()

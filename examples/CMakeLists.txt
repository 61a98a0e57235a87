add_subdirectory(mannequin)

if(SEGUE_GLTF)
  add_subdirectory(visitor)
  segue_settings(visitor)
  segue_settings(blink)
endif()

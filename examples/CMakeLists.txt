add_subdirectory(mannequin)

if(SEGUE_GLTF)
  add_subdirectory(visitor)
  segue_settings(visitor)
  segue_settings(blink)
endif()

if(SEGUE_GLTF AND TARGET segue::tbb)
  add_subdirectory(zoo)
  segue_settings(zoo)
endif()

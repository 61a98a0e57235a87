add_subdirectory(loader)

option(SEGUE_ACTIONS "Build the actions controller" ON)
if(SEGUE_ACTIONS)
  add_subdirectory(actions)
endif()

option(SEGUE_PARTICLES "Build the particles controller" ON)
if(SEGUE_PARTICLES)
  add_subdirectory(particles)
endif()

option(SEGUE_GLTF "Build the glTF importer" ON)
if(SEGUE_GLTF)
  add_subdirectory(gltf)
endif()

add_subdirectory(importing)

option(SEGUE_ASEPRITE "Build the Aseprite importer" ON)
if(SEGUE_ASEPRITE)
  add_subdirectory(aseprite)
endif()

# It reads each file in a forked process.
include(CMakeDependentOption)
cmake_dependent_option(SEGUE_ASSIMP "Build the BVH and Collada importer" ON "LINUX" OFF)
if(SEGUE_ASSIMP)
  add_subdirectory(assimp)
endif()

option(SEGUE_FBX "Build the FBX importer" ON)
if(SEGUE_FBX)
  add_subdirectory(fbx)
endif()

option(SEGUE_LOTTIE "Build the Lottie importer" ON)
if(SEGUE_LOTTIE)
  add_subdirectory(lottie)
endif()

option(SEGUE_MD2 "Build the MD2 importer" ON)
if(SEGUE_MD2)
  add_subdirectory(md2)
endif()

option(SEGUE_MMD "Build the PMD, PMX and VMD importer" ON)
if(SEGUE_MMD)
  add_subdirectory(mmd)
endif()

option(SEGUE_SPINE "Build the Spine importer" ON)
if(SEGUE_SPINE)
  add_subdirectory(spine)
endif()

# segue::segue is all that a game needs. Its standard registry has each plugin that is built.
segue_library(segue segue.cpp)
target_link_libraries(segue_segue PUBLIC segue::controllers segue::loader segue::pose)
foreach(plugin actions particles gltf aseprite assimp fbx lottie md2 mmd spine)
  if(TARGET segue::${plugin})
    string(TOUPPER ${plugin} name)
    target_compile_definitions(segue_segue PRIVATE SEGUE_${name})
    target_link_libraries(segue_segue PUBLIC segue::${plugin})
  endif()
endforeach()

option(SEGUE_MESSAGES "Build the MOTION_ messages, which the tools need" ON)
if(SEGUE_MESSAGES OR SEGUE_TOOLS)
  add_subdirectory(messages)
endif()

option(SEGUE_TBB "Build the oneTBB adapter for crowds, which the tools need" ${PROJECT_IS_TOP_LEVEL})
if(SEGUE_TBB OR SEGUE_TOOLS)
  add_subdirectory(tbb)
endif()

add_subdirectory(loader)
add_subdirectory(importing)

# segue::segue is all that a game needs. Its standard registry has each plugin that is built.
segue_library(segue segue.cpp)
target_link_libraries(segue_segue PUBLIC segue::baked segue::controllers segue::loader)

# Offers the plugin in the folder `name` as the option SEGUE_<NAME>. `call` adds it to `registry`.
macro(segue_ships name what default call)
  string(TOUPPER SEGUE_${name} option)
  option(${option} "Build ${what}" ${default})
  if(${option})
    add_subdirectory(${name})
    target_link_libraries(segue_segue PUBLIC segue::${name})
    string(APPEND SEGUE_SHIPPED_INCLUDES "#include <segue/plugins/${name}.hpp>\n")
    string(APPEND SEGUE_SHIPPED_CALLS "  ${call};\n")
  endif()
endmacro()

option(SEGUE_IMPORTERS "Build the importers; a game that ships only baked files needs none" ON)
if(NOT LINUX)
  set(SEGUE_ASSIMP OFF)  # It reads each file in a forked process.
endif()
segue_ships(actions "the actions controller" ON "add_actions_controller(registry)")
segue_ships(particles "the particles controller" ON "add_particles_controller(registry)")
foreach(name gltf aseprite assimp fbx lottie md2 mmd spine)
  segue_ships(${name} "the ${name} importer" ${SEGUE_IMPORTERS} "registry.add(${name}_importer())")
endforeach()
configure_file(shipped.hpp.in shipped.hpp @ONLY)
target_include_directories(segue_segue PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

option(SEGUE_MESSAGES "Build the MOTION_ messages, which the tools need" ON)
if(SEGUE_MESSAGES OR SEGUE_TOOLS)
  add_subdirectory(messages)
endif()

option(SEGUE_TBB "Build the oneTBB adapter for crowds, which the tools need" ${PROJECT_IS_TOP_LEVEL})
if(SEGUE_TBB OR SEGUE_TOOLS)
  add_subdirectory(tbb)
endif()

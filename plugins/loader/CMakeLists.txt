find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)

segue_library(loader loader.cpp)
target_compile_definitions(segue_loader PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(segue_loader
  PUBLIC segue::graph
  PRIVATE Boost::headers fmt::fmt ${CMAKE_DL_LIBS})

# segue::plugin has the headers that a plugin library needs, and links nothing.
add_library(segue_plugin INTERFACE)
add_library(segue::plugin ALIAS segue_plugin)
segue_export(segue_plugin plugin)
target_compile_features(segue_plugin INTERFACE cxx_std_20)
foreach(folder planner graph plugins/loader)
  target_include_directories(segue_plugin
    INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}/include>)
endforeach()
target_link_libraries(segue_plugin INTERFACE glm::glm tl::expected)

include(plugin.cmake)

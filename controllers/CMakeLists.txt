find_package(Boost 1.74 CONFIG REQUIRED)

segue_library(controllers
  blend.cpp
  blend_space.cpp
  built_in.cpp
  clip.cpp
  random.cpp
  sequence.cpp
  subgraph.cpp
  switch.cpp
  triangulation.cpp)
segue_units(segue_controllers "all=.")
target_link_libraries(segue_controllers PUBLIC segue::graph PRIVATE Boost::headers)

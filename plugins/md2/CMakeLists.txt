segue_library(md2
  blending.cpp
  md2.cpp)
target_link_libraries(segue_md2 PUBLIC segue::graph PRIVATE segue::importing)

segue_library(aseprite aseprite.cpp)
target_link_libraries(segue_aseprite PUBLIC segue::graph PRIVATE segue::importing)

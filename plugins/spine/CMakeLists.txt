segue_library(spine spine.cpp)
target_link_libraries(segue_spine PUBLIC segue::graph PRIVATE segue::importing)

segue_library(actions actions.cpp)
target_link_libraries(segue_actions PUBLIC segue::graph)

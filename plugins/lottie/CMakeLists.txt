segue_library(lottie lottie.cpp)
target_link_libraries(segue_lottie PUBLIC segue::graph PRIVATE segue::importing)

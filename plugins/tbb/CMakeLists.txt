find_package(TBB REQUIRED)

segue_library(tbb tbb.cpp)
target_link_libraries(segue_tbb PUBLIC segue::pose PRIVATE TBB::tbb)

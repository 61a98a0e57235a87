find_package(Boost 1.74 CONFIG REQUIRED)

segue_library(planner cost_tables.cpp window.cpp)
target_link_libraries(segue_planner PRIVATE Boost::headers)

add_executable(zoo main.cpp)
target_link_libraries(zoo PRIVATE segue::segue segue::tbb)

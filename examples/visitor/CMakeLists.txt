add_executable(visitor main.cpp)
target_link_libraries(visitor PRIVATE segue::segue)

segue_add_plugin(blink blink.cpp)

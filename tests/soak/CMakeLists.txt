find_package(fmt REQUIRED)

add_executable(soak guest.cpp soak.cpp)
segue_settings(soak)
target_include_directories(soak PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(soak PRIVATE segue::segue fmt::fmt test_folders)
add_test(NAME Soak.TenVisitorsLastSixHours COMMAND soak 10 6)

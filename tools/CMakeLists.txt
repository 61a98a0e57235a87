find_package(fmt REQUIRED)

add_subdirectory(scenario)
add_subdirectory(check)
add_subdirectory(command)

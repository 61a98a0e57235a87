# Compiles each installed header by itself, without exceptions or RTTI.
cmake_minimum_required(VERSION 3.25)
project(headers LANGUAGES CXX)

find_package(segue 0.1 REQUIRED)
get_target_property(folder segue::plugin INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${folder} ${folder}/segue/*.hpp)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  list(APPEND sources ${PROJECT_BINARY_DIR}/${header}.cpp)
endforeach()

add_library(headers OBJECT ${sources})
target_link_libraries(headers PRIVATE segue::plugin)
target_compile_options(headers PRIVATE -fno-exceptions -fno-rtti)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

segue_library(graph
  asset/assemble.cpp
  asset/binding.cpp
  asset/curve.cpp
  asset/names.cpp
  asset/skeleton.cpp
  asset/validate.cpp

  text/diagnostic.cpp
  text/file.cpp
  text/json.cpp
  text/suggestion.cpp)
target_include_directories(segue_graph SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_link_libraries(segue_graph PUBLIC segue::planner glm::glm tl::expected PRIVATE fmt::fmt)

find_package(fmt REQUIRED)

# What the importers share. Its headers are included as "importing/NAME.hpp", and not installed.
segue_library(importing
  fit.cpp
  bezier.cpp
  json_fields.cpp
  key_curve.cpp)
target_include_directories(segue_importing PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/plugins>)
target_link_libraries(segue_importing PUBLIC segue::graph fmt::fmt)

find_package(fmt REQUIRED)

segue_library(messages
  parse.cpp
  player.cpp)
segue_units(segue_messages "all=.*")
target_link_libraries(segue_messages PUBLIC segue::segue PRIVATE fmt::fmt)

find_package(Boost REQUIRED)
find_package(Iconv REQUIRED)

segue_library(mmd
  clip.cpp
  fields.cpp
  groups.cpp
  ik.cpp
  mmd.cpp
  model.cpp
  motion.cpp
  pmd.cpp
  pmx.cpp
  solver.cpp)
target_link_libraries(segue_mmd
  PUBLIC segue::graph
  PRIVATE segue::importing Boost::headers Iconv::Iconv)

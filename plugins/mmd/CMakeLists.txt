find_package(Iconv REQUIRED)

segue_library(mmd
  clip.cpp
  fields.cpp
  ik.cpp
  mmd.cpp
  model.cpp
  motion.cpp
  pmd.cpp
  pmx.cpp
  solver.cpp)
target_link_libraries(segue_mmd PUBLIC segue::graph PRIVATE segue::importing Iconv::Iconv)

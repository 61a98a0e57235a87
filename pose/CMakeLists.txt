segue_library(pose
  pose.cpp
  rig.cpp)
target_link_libraries(segue_pose PUBLIC segue::graph)

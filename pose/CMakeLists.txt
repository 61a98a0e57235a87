find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

segue_library(pose
  compile/clip_compiler.cpp
  compile/frame_times.cpp
  compile/tolerance.cpp
  kernels/kernels.cpp
  pose.cpp
  rig.cpp)
target_link_libraries(segue_pose PUBLIC segue::graph PRIVATE fmt::fmt hwy::hwy)

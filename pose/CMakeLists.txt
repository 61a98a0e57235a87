find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

segue_library(pose
  actor.cpp
  compile/clip_compiler.cpp
  compile/clip_layout.cpp
  compile/frame_times.cpp
  compile/tolerance.cpp
  crowd.cpp
  crowd_frame.cpp
  kernels/kernels.cpp
  pose.cpp
  rig.cpp)
segue_units(segue_pose "crowd=^crowd")
target_link_libraries(segue_pose PUBLIC segue::graph PRIVATE fmt::fmt hwy::hwy)

add_subdirectory(baked)

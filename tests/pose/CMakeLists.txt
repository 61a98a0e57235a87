find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

add_library(test_poses STATIC plain_pose.cpp rigs.cpp)
segue_settings(test_poses)
target_include_directories(test_poses PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_poses PUBLIC segue::pose hwy::hwy PRIVATE fmt::fmt)

segue_test(pose
  SOURCES bound_test.cpp cut_test.cpp layer_test.cpp output_test.cpp target_test.cpp
  LIBRARIES test_poses Threads::Threads)

segue_test(pose_allocation
  SOURCES allocation_test.cpp LIBRARIES test_allocations test_graphs test_poses)

segue_test(crowd
  SOURCES crowd_frame_test.cpp crowd_test.cpp LIBRARIES test_graphs test_poses Threads::Threads)
if(TARGET segue::tbb)
  target_sources(crowd_test PRIVATE crowd_tbb_test.cpp)
  target_link_libraries(crowd_test PRIVATE segue::tbb)
endif()
segue_units(crowd_test "all=.")

if(TARGET zoo)
  add_test(NAME Example.ZooHasTenThousandVisitors
           COMMAND zoo ${PROJECT_SOURCE_DIR}/examples/visitor/visitor.graph.json)
  set_tests_properties(Example.ZooHasTenThousandVisitors PROPERTIES PASS_REGULAR_EXPRESSION
    "^24[0-9][0-9][0-9][0-9] poses of 10000 places; 1[0-9][0-9] visitors went home\n$")
endif()

if(SEGUE_GLTF)
  add_library(test_gltf_files STATIC gltf_files.cpp)
  segue_settings(test_gltf_files)
  target_link_libraries(test_gltf_files PUBLIC test_poses test_folders segue::gltf)
  segue_test(real_pose
    SOURCES real_entry_test.cpp real_file_test.cpp LIBRARIES test_gltf_files segue::segue)
endif()

add_subdirectory(baked)

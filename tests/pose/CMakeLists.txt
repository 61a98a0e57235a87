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

segue_test(pose_allocation SOURCES allocation_test.cpp LIBRARIES test_poses test_allocations)

if(SEGUE_GLTF)
  add_library(test_gltf_files STATIC gltf_files.cpp)
  segue_settings(test_gltf_files)
  target_link_libraries(test_gltf_files PUBLIC test_poses test_folders segue::gltf)
  segue_test(real_pose
    SOURCES real_entry_test.cpp real_file_test.cpp LIBRARIES test_gltf_files segue::segue)
endif()

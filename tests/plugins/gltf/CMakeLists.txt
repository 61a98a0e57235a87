find_package(meshoptimizer REQUIRED)

segue_test(gltf ANY_LOCALE SOURCES gltf_test.cpp LIBRARIES test_gltf_files meshoptimizer::meshoptimizer)

segue_test(assemble SOURCES assemble_test.cpp LIBRARIES segue::graph)
segue_test(portable
  SOURCES file_test.cpp portable_math_test.cpp LIBRARIES segue::controllers)
segue_units(portable_test "all=.")
segue_test(text SOURCES text_test.cpp LIBRARIES segue::graph)

find_package(fmt REQUIRED)
add_library(test_graphs STATIC features.cpp graphs.cpp random_graphs.cpp)
segue_settings(test_graphs)
segue_units(test_graphs "all=.")
target_include_directories(test_graphs PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_graphs PUBLIC segue::controllers fmt::fmt)

segue_test(property SOURCES best_route_test.cpp property_test.cpp LIBRARIES test_graphs)
segue_units(property_test "all=.")

segue_test(graph ANY_LOCALE
  SOURCES load_test.cpp manual_test.cpp play_test.cpp route_test.cpp snapshot_test.cpp
  LIBRARIES test_graphs)
segue_units(graph_test "all=.")

segue_test(limits SOURCES limits_test.cpp ../caps.cpp LIBRARIES test_graphs)
string(REGEX MATCH "-fsanitize" sanitized "${CMAKE_CXX_FLAGS}")
target_compile_definitions(limits_test PRIVATE SEGUE_SANITIZED=$<BOOL:${sanitized}>)

segue_test(logic_allocation SOURCES allocation_test.cpp LIBRARIES test_graphs test_allocations)

if(SEGUE_GLTF)
  segue_test(real_clip SOURCES real_clip_test.cpp LIBRARIES segue::segue fmt::fmt)
endif()

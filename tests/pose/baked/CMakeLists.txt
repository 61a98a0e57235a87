find_package(fmt REQUIRED)

# This program links no importer, and the test after it shows that none came in by another way.
segue_test(baked_alone
  SOURCES damage_test.cpp version_1_test.cpp LIBRARIES segue::baked segue::controllers)
segue_units(baked_alone_test "all=.")
target_include_directories(baked_alone_test PRIVATE ${PROJECT_SOURCE_DIR}/pose)
target_include_directories(baked_alone_test SYSTEM PRIVATE
  $<TARGET_PROPERTY:segue::baked,BINARY_DIR> ${FLATBUFFERS_INCLUDE_DIR})
add_test(NAME Baked.LinksNoImporter COMMAND ${CMAKE_NM} $<TARGET_FILE:baked_alone_test>)
set_tests_properties(Baked.LinksNoImporter PROPERTIES
  PASS_REGULAR_EXPRESSION load_baked FAIL_REGULAR_EXPRESSION "_importer|importing")

if(SEGUE_GLTF AND SEGUE_ASEPRITE AND SEGUE_SPINE)
  segue_test(baked SOURCES baked_test.cpp same_play.cpp LIBRARIES segue::segue fmt::fmt)
  segue_units(baked_test "all=.")
endif()

find_package(fmt REQUIRED)
# Only these libraries' headers are used. flatc runs on the machine that builds.
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_program(FLATC flatc PATH_SUFFIXES flatbuffers REQUIRED)

add_custom_command(OUTPUT baked_generated.h
  COMMAND ${FLATC} --cpp -o ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/baked.fbs
  DEPENDS baked.fbs ${FLATC}
  VERBATIM)

segue_library(baked
  baked.cpp
  baked_generated.h
  read_curves.cpp
  read_ingredients.cpp
  recorder.cpp
  replayer.cpp
  seal.cpp
  write.cpp)
segue_units(segue_baked "all=^(baked|re[a-z_]+|write)\\.cpp")
target_include_directories(segue_baked PRIVATE ..)
target_include_directories(segue_baked
  SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${FLATBUFFERS_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(segue_baked PUBLIC segue::pose PRIVATE fmt::fmt)

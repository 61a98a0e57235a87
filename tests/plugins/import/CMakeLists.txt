find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

# Builds small files of each format, for the tests and the benchmarks.
add_library(import_samples STATIC
  samples/fbx_file.cpp
  samples/md2_file.cpp
  samples/mmd_files.cpp)
segue_settings(import_samples)
target_compile_options(import_samples PRIVATE -O0)
target_include_directories(import_samples PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(import_samples PUBLIC segue::graph fmt::fmt PRIVATE ZLIB::ZLIB)

add_library(import_checks STATIC checks.cpp)
segue_settings(import_checks)
target_compile_options(import_checks PRIVATE -O0)
target_include_directories(import_checks PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(import_checks PUBLIC import_samples test_folders GTest::gmock)

segue_test(fit SOURCES fit_test.cpp LIBRARIES segue::importing)

foreach(plugin aseprite fbx lottie md2 mmd spine)
  if(TARGET segue::${plugin})
    segue_test(${plugin} ANY_LOCALE
      SOURCES ${plugin}_test.cpp LIBRARIES segue::${plugin} import_checks)
  endif()
endforeach()

if(TARGET segue::assimp)
  segue_test(assimp ANY_LOCALE SOURCES bvh_test.cpp collada_test.cpp isolation_test.cpp
    LIBRARIES segue::assimp import_checks)
  target_include_directories(assimp_test PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
endif()

if(SEGUE_ASEPRITE AND SEGUE_FBX AND SEGUE_LOTTIE AND SEGUE_MD2 AND SEGUE_MMD AND SEGUE_SPINE)
  segue_test(playback SOURCES playback_test.cpp LIBRARIES segue::segue import_checks)
endif()

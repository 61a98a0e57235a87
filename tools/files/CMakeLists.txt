find_package(PkgConfig REQUIRED)
pkg_check_modules(Glib REQUIRED IMPORTED_TARGET glib-2.0)

segue_library(files replace_file.cpp write_file.cpp)
target_link_libraries(segue_files PUBLIC segue::graph PRIVATE PkgConfig::Glib)

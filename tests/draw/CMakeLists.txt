find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

segue_test(draw ANY_LOCALE SOURCES draw_test.cpp ../tools/files.cpp
  LIBRARIES segue::draw segue::scenario fmt::fmt pugixml::pugixml)

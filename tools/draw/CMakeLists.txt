find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc)
pkg_check_modules(Rsvg REQUIRED IMPORTED_TARGET librsvg-2.0)

segue_library(draw
  boxes.cpp diagram.cpp dot.cpp draw.cpp graphviz.cpp layout.cpp lettering.cpp markup.cpp
  neighbourhood.cpp png.cpp style.cpp svg.cpp time_label.cpp wording.cpp)
target_link_libraries(segue_draw
  PUBLIC segue::graph
  PRIVATE fmt::fmt PkgConfig::Graphviz PkgConfig::Rsvg)
segue_units(segue_draw "diagram=^(boxes|diagram|dot|draw|neighbourhood|wording)\\." "svg=^(layout|lettering|style|svg|time_label)\\.")

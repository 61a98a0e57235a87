// Generates the example characters. The `example_assets` target runs it.

#include <iostream>
#include <string_view>

#include "glb.hpp"

int main(int argc, char** argv) {
  using namespace mannequin;
  const std::string_view who = argc == 3 ? argv[1] : "";
  if (who != "visitor" && who != "hero") {
    std::cerr << "usage: mannequin visitor|hero FILE.glb\n";
    return 2;
  }
  const bool written = who == "visitor" ? write_glb(argv[2], visitor_figure(), visitor_clips())
                                        : write_glb(argv[2], hero_figure(), hero_clips());
  if (!written) std::cerr << argv[2] << ": cannot write the file\n";
  return written ? 0 : 1;
}

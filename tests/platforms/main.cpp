// Prints hashes that have to be the same on every platform: of the scenarios that it is given, or
// else of random graphs. tools/platforms compares them.

#include <cstdio>
#include <stdexcept>
#include <vector>

#include "platforms/traces.hpp"

int main(int argc, char** argv) try {
  using namespace segue::test;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 2 || (arguments[0] != "store" && arguments[0] != "restore")) {
    std::fputs("Usage: traces store|restore SNAPSHOT_FOLDER [SCENARIO...]\n", stderr);
    return 2;
  }
  const Shelf shelf{arguments[1], arguments[0] == "store"};
  if (arguments.size() == 2) {
    trace_portable_math();
    trace_random_graphs(shelf);
  }
  for (const std::string& file : std::span{arguments}.subspan(2)) {
#ifdef SEGUE_TOOLS
    trace_scenario(file, shelf);
#else
    throw std::runtime_error{file + ": this build cannot run scenarios"};
#endif
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

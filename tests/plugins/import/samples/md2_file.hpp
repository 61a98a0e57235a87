#pragma once

#include <string>
#include <utility>
#include <vector>

namespace segue::test {

/// An MD2 model with those scenes, each a stem and a number of frames. In frame f, from 1, vertex v
/// lies at (f, 2v, 3) on the file's own axes.
[[nodiscard]] std::string md2_file(const std::vector<std::pair<std::string, int>>& scenes,
                                   int vertices = 2);

}  // namespace segue::test

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "geometry.hpp"

struct GVC_s;

namespace segue::draw {

/// Boxes and the lines between them, for Graphviz to place.
struct Sketch {
  struct Edge {
    std::size_t tail = 0;  ///< On an earlier rank than the head.
    std::size_t head = 0;
    bool tail_arrow = false;
    bool head_arrow = false;
    int ranks = 1;  ///< The least number that it spans.
    Point label{0.0};
  };

  std::vector<Point> sizes;
  std::vector<Edge> edges;
  bool downward = false;  ///< Otherwise ranks run to the right.
};

/// A sketch's boxes and lines in its own order, with the origin at the top left.
struct Placement {
  Point size{0.0};
  std::vector<Box> boxes;
  std::vector<Course> courses;  ///< From tail to head.
};

class Graphviz {
 public:
  Graphviz();
  Graphviz(const Graphviz&) = delete;
  Graphviz& operator=(const Graphviz&) = delete;
  ~Graphviz();

  /// Nothing, if `dot` is not installed or finds no way for a line.
  [[nodiscard]] std::optional<Placement> place(const Sketch& sketch);

 private:
  GVC_s* context_;
};

}  // namespace segue::draw

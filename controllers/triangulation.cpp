#include "triangulation.hpp"

#include <cmath>

#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>

namespace segue {

Triangulation triangulate(std::span<const glm::dvec2> points) {
  // Boost's exact predicates work on whole numbers. This scale keeps simple fractions exact.
  constexpr double scale = 720'720.0 * 1024;
  boost::polygon::default_voronoi_builder builder;
  for (const glm::dvec2& point : points) {
    builder.insert_point(static_cast<int>(std::lround(point.x * scale)),
                         static_cast<int>(std::lround(point.y * scale)));
  }
  boost::polygon::voronoi_diagram<double> diagram;
  builder.construct(&diagram);

  Triangulation triangulation;
  for (const auto& edge : diagram.edges()) {
    const std::size_t a = edge.cell()->source_index();
    const std::size_t b = edge.twin()->cell()->source_index();
    if (a < b) triangulation.edges.push_back({a, b});
  }
  // The cells round each Voronoi vertex are the corners of a convex polygon.
  for (const auto& vertex : diagram.vertices()) {
    const auto* first = vertex.incident_edge();
    for (const auto* edge = first->rot_next(); edge->rot_next() != first; edge = edge->rot_next()) {
      triangulation.triangles.push_back({first->cell()->source_index(),
                                         edge->cell()->source_index(),
                                         edge->rot_next()->cell()->source_index()});
    }
  }
  return triangulation;
}

}  // namespace segue

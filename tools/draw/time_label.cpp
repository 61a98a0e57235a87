#include "time_label.hpp"

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include "lettering.hpp"

namespace segue::draw {
namespace {

double shared_area(const Box& a, const Box& b) {
  const Point size = glm::min(a.corner + a.size, b.corner + b.size) - glm::max(a.corner, b.corner);
  return std::max(size.x, 0.0) * std::max(size.y, 0.0);
}

/// Round the arrowhead that runs from the end of a spline to its tip.
Box head_box(Point base, Point tip) {
  constexpr double half_width = 4;
  return {glm::min(base, tip) - half_width, glm::abs(tip - base) + 2 * half_width};
}

/// The area of arrowheads that `room` would hide, and then that of captions and other boxes.
std::pair<double, double> hidden_by(const Box& room, const Diagram& diagram, const Node& node) {
  const Node& parent = diagram.nodes[node.parent];
  double heads = 0;
  double others = room.size.x * room.size.y - shared_area(room, parent.box);
  for (const std::size_t at : parent.lines) {
    const Line& line = diagram.lines[at];
    const Course& course = line.course;
    if (line.forward) heads += shared_area(room, head_box(course.spline.back(), course.last_tip));
    if (line.backward) heads += shared_area(room, head_box(course.spline[0], course.first_tip));
    others += shared_area(room, course.label);
  }
  for (const std::size_t sibling : parent.children) {
    if (&diagram.nodes[sibling] != &node) others += shared_area(room, diagram.nodes[sibling].box);
  }
  return {std::round(heads), std::round(others)};
}

}  // namespace

TimeLabel time_label(const Diagram& diagram, const Node& node) {
  const std::string text = node.route_time.empty() ? "ETA 00.00 s" : node.route_time;
  const Point size{text_width(text, small_size) + 1.4 * padding, row_height + 1};
  constexpr double overhang = 5;
  const Point first = node.box.corner;
  const Point last = first + node.box.size;
  const double top = first.y + overhang - size.y;
  const double middle = node.box.centre().y - size.y / 2;
  const double bottom = last.y - overhang;
  const std::array<TimeLabel, 6> places{{
      {{{last.x + overhang - size.x, top}, size}, true},
      {{{last.x + overhang - size.x, bottom}, size}, true},
      {{{first.x - overhang, top}, size}, false},
      {{{first.x - overhang, bottom}, size}, false},
      {{{last.x - overhang, middle}, size}, false},
      {{{first.x + overhang - size.x, middle}, size}, true},
  }};
  return std::ranges::min(
      places, {}, [&](const TimeLabel& place) { return hidden_by(place.box, diagram, node); });
}

}  // namespace segue::draw

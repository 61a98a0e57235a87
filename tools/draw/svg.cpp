#include "svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "lettering.hpp"
#include "markup.hpp"
#include "style.hpp"
#include "time_label.hpp"
#include "wording.hpp"

namespace segue::draw {
namespace {

constexpr Point legend_size{590, 28};

/// The halves of a spline, each running from the middle outward: back, then forward.
std::pair<Spline, Spline> halves(Spline spline) {
  const auto chord = [&](std::size_t at) { return glm::distance(spline[at], spline[at + 3]); };
  double left = 0;
  for (std::size_t at = 0; at + 3 < spline.size(); at += 3) left += chord(at) / 2;
  std::size_t at = 0;
  for (; at + 6 < spline.size() && left > chord(at); at += 3) left -= chord(at);

  // De Casteljau's construction cuts that segment in two.
  const auto mix = [t = left / std::max(chord(at), 1.0)](Point a, Point b) {
    return a + (b - a) * t;
  };
  const auto p = spline.begin() + static_cast<std::ptrdiff_t>(at);
  const Point between = mix(p[1], p[2]);
  p[1] = mix(p[0], p[1]);
  p[2] = mix(p[2], p[3]);
  const Point before = mix(p[1], between);
  const Point after = mix(between, p[2]);
  const auto middle = spline.insert(p + 2, {before, mix(before, after), after}) + 1;
  return {{std::make_reverse_iterator(middle + 1), spline.rend()}, {middle, spline.end()}};
}

std::string path_of(const Spline& spline) {
  std::string path;
  for (std::size_t i = 0; i < spline.size(); ++i) {
    path += fmt::format("{}{:.1f} {:.1f}", i < 2 ? "MC"[i] : ' ', spline[i].x, spline[i].y);
  }
  return path;
}

class Writer {
 public:
  Writer(Point size, Theme theme) {
    put(R"(<svg xmlns="http://www.w3.org/2000/svg" class="segue" role="img" )"
        R"(width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}"><style>{2}</style>)"
        R"(<rect class="paper" width="100%" height="100%"/>)",
        size.x, size.y, stylesheet(theme));
  }

  std::string finish() && { return std::move(svg_) + "</svg>\n"; }

  void node(const Diagram& diagram, const Node& node) {
    constexpr std::array shapes{"sheet", "graph", "group", "folded", "state"};
    const Box& box = node.box;
    put("\n<g class=\"node {}{}{}\"", shapes[index(node.shape)], node.is_focus ? " focus" : "",
        node.route_time.empty() ? "" : " on-route");
    if (node.shape != Node::Shape::sheet && node.shape != Node::Shape::graph) {
      put(R"( data-state="{}" data-end="{}")", index(node.state), index(node.end));
      const auto [room, hangs_left] = time_label(diagram, node);
      put(R"( data-time="{:.1f} {:.1f} {:d}")", room.corner.x + (hangs_left ? room.size.x : 0),
          room.corner.y, hangs_left);
    }
    put(">");
    if (node.shape == Node::Shape::folded) rectangle("frame", {box.corner + 4.0, box.size}, 8);
    if (node.shape != Node::Shape::sheet) rectangle("frame", box, has_heading(node) ? 12 : 8);
    lettering(node);
    if (node.shape == Node::Shape::group || node.shape == Node::Shape::folded) fold_button(node);
    Point corner = box.corner + Point{padding, badges_top(node)};
    for (const Caption& caption : first_few(node.badges)) {
      badge(caption, corner);
      corner.y += badge_height;
    }
    put("</g>");
  }

  void line(const Line& line) {
    const Course& course = line.course;
    if (line.forward && line.backward) {
      const auto [back, forward] = halves(course.spline);
      arrow(*line.forward, forward, course.last_tip, back);
      arrow(*line.backward, back, course.first_tip, forward);
    } else {
      arrow(*line.forward, course.spline, course.last_tip);
    }
    Point at = course.label.corner + Point{padding / 2, small_size - 1};
    for (const Caption& caption : first_few(line.captions)) {
      open_way(caption.way);
      text("caption", at, caption.text);
      put("</g>");
      at.y += row_height;
    }
  }

  void route_time(const Box& room, std::string_view time) {
    put(R"(<g class="time">)");
    rectangle("", room, room.size.y / 2);
    text("", room.corner + Point{0.6 * padding, small_size}, time);
    put("</g>");
  }

  void legend(Point corner) {
    Point at = corner + Point{16, legend_size.y / 2 - 2};
    for (const Kind kind :
         {Kind::request, Kind::automatic, Kind::interrupt, Kind::once, Kind::drives}) {
      const Point end = at + Point{28, 0};
      arrow({kind}, {at, at, end, end}, end + Point{10, 0});
      text("detail", end + Point{15, 4}, kind_name(kind));
      at.x += 60 + text_width(kind_name(kind), small_size);
    }
    put(R"(<circle class="start" cx="{:.1f}" cy="{:.1f}" r="4"/>)", at.x, at.y);
    text("detail", at + Point{9, 4}, "start");
  }

 private:
  template <class... Values>
  void put(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(svg_), format, std::forward<Values>(values)...);
  }

  void rectangle(std::string_view role, const Box& box, double radius) {
    put(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{}"/>)", role,
        box.corner.x, box.corner.y, box.size.x, box.size.y, radius);
  }

  void text(std::string_view role, Point at, std::string_view words) {
    if (words.empty()) return;
    const std::string shown = shortened(words);
    put(R"(<text class="{}" x="{:.1f}" y="{:.1f}">{})", role, at.x, at.y, escaped(shown));
    if (shown != words) put("<title>{}</title>", escaped(words));
    put("</text>");
  }

  void lettering(const Node& node) {
    const Point at = node.box.corner + Point{padding, 21};
    if (node.is_start) {
      put(R"(<circle class="start" cx="{:.1f}" cy="{:.1f}" r="4"/>)", at.x + 4, at.y - 5);
    }
    text("title", at + Point{node.is_start ? mark_width : 0, 0}, node.title);
    const Point beside{title_width(node) + padding, 0};
    text("detail", at + (has_heading(node) ? beside : Point{0, row_height}), node.detail);
  }

  void fold_button(const Node& node) {
    put(R"(<path class="fold" d="M{:.1f} {:.1f}h14v14h-14zm3.5 7h7{}"/>)",
        node.box.corner.x + node.box.size.x - fold_width + 1, node.box.corner.y + 9,
        node.shape == Node::Shape::folded ? "m-3.5-3.5v7" : "");
  }

  void open_way(const Way& way) {
    put(R"(<g class="way {}{}")", look_of(way.kind).name, way.on_route ? " on-route" : "");
    if (!way.transitions.empty()) {
      std::vector<std::uint32_t> ids(way.transitions.size());
      std::ranges::transform(way.transitions, ids.begin(), index<TransitionId>);
      put(R"( data-transitions="{}" data-from="{}" data-until="{}")", fmt::join(ids, " "),
          index(way.from), index(way.until));
    }
    put(">");
  }

  void head(Kind kind, Point tip, Point direction) {
    put(R"svg(<path class="head" d="{}" transform="translate({:.1f} {:.1f}) rotate({:.0f})"/>)svg",
        look_of(kind).head, tip.x, tip.y, glm::degrees(std::atan2(direction.y, direction.x)));
  }

  /// `other_half` shows only while the way is on a route, which runs the whole length of the line.
  void arrow(const Way& way, const Spline& spline, Point tip, const Spline& other_half = {}) {
    open_way(way);
    if (!other_half.empty()) put(R"(<path class="trail" d="{}"/>)", path_of(other_half));
    put(R"(<path class="reach" d="{0}"/><path class="stroke" d="{0}"/>)", path_of(spline));
    head(way.kind, tip, tip - spline.back());
    put("</g>");
  }

  void badge(const Caption& caption, Point corner) {
    const Box pill{corner - Point{3, 0}, {badge_width(caption) + 6, badge_height - 3}};
    open_way(caption.way);
    rectangle("pill", pill, pill.size.y / 2);
    head(caption.way.kind, {corner.x + mark_width, pill.centre().y}, {1, 0});
    text("caption", corner + Point{mark_width + 4, small_size + 1}, caption.text);
    put("</g>");
  }

  std::string svg_;
};

}  // namespace

std::string write_svg(const Diagram& diagram, const Options& options) {
  const Point sheet = diagram.nodes.front().box.size;
  const Point with_legend{std::max(sheet.x, legend_size.x), sheet.y + legend_size.y};
  Writer writer{options.legend ? with_legend : sheet, options.theme};
  for (const Node& node : diagram.nodes) writer.node(diagram, node);
  for (const Line& line : diagram.lines) writer.line(line);
  for (const Node& node : diagram.nodes) {
    if (!node.route_time.empty()) writer.route_time(time_label(diagram, node).box, node.route_time);
  }
  if (options.legend) writer.legend({0, sheet.y});
  return std::move(writer).finish();
}

std::string legend_svg() {
  Writer writer{legend_size, Theme::system};
  writer.legend({0, 0});
  return std::move(writer).finish();
}

}  // namespace segue::draw

#include "style.hpp"

#include <array>

#include <fmt/format.h>

#include "lettering.hpp"

namespace segue::draw {
namespace {

struct Palette {
  std::string_view paper, panel, group, box, border, ink, faint, route, route_fill;
  std::array<std::string_view, 5> kinds;  ///< In the order of `Kind`.
};

constexpr Palette light{"#f3f4f7", "#fbfbfd",
                        "#edf0f7", "#ffffff",
                        "#b4bccb", "#1b2230",
                        "#5a6478", "#b85c00",
                        "#fff1dc", {"#566178", "#1f6fd0", "#cc2f4a", "#12805c", "#8250c8"}};
constexpr Palette dark{"#12151b", "#191d26",
                       "#212735", "#2c3445",
                       "#4d586f", "#e9edf5",
                       "#a5afc3", "#ffb347",
                       "#4a3819", {"#9ca8c0", "#6aaeff", "#ff7a8e", "#4fd1a1", "#c09bff"}};

constexpr std::string_view shape_rules = R"(
.segue text {{ font: {small}px Arial, Helvetica, "Liberation Sans", sans-serif; white-space: pre }}
.segue .title {{ font-size: {title}px; font-weight: bold }}
.segue .time text {{ font-weight: bold }}
.segue .stroke {{ fill: none; stroke: currentColor; stroke-width: 1.4 }}
.segue .head {{ fill: currentColor; stroke: currentColor; stroke-linejoin: round }}
.segue .reach {{ fill: none; stroke: none; stroke-width: 12; pointer-events: stroke }}
.segue .way text {{ fill: currentColor }}
.segue .pill {{ fill: currentColor; fill-opacity: 0.12 }}
.segue .automatic .stroke {{ stroke-dasharray: 7 3.5 }}
.segue .interrupt .stroke {{ stroke-dasharray: 11 3 2.5 3; stroke-width: 1.8 }}
.segue .once .stroke {{ stroke-dasharray: 0.1 4.5; stroke-linecap: round; stroke-width: 2.2 }}
.segue .drives .stroke {{ stroke-width: 3.5 }}
.segue .trail {{ fill: none }}
.segue .on-route .stroke, .segue .on-route .trail {{ stroke: currentColor; stroke-width: 3.2 }}
.segue .on-route > .frame, .segue .focus > .frame {{ stroke-width: 2.4 }}
)";

// The colours are written out, as many programs that show SVG know no CSS variables.
constexpr std::string_view colours = R"(
.segue .paper, .segue .time text {{ fill: {paper} }}
.segue .frame {{ fill: {box}; stroke: {border} }}
.segue .graph > .frame {{ fill: {panel}; stroke-opacity: 0.6 }}
.segue .group > .frame, .segue .folded > .frame {{ fill: {group} }}
.segue .title, .segue .start {{ fill: {ink} }}
.segue .detail {{ fill: {faint} }}
.segue .fold {{ fill: {box}; stroke: {faint} }}
.segue .once .head {{ fill: {panel} }}
.segue .focus > .frame {{ stroke: {ink} }}
.segue .way.on-route {{ color: {route} }}
.segue .on-route > .frame {{ fill: {route_fill}; stroke: {route} }}
.segue .time rect {{ fill: {route} }}
)";

std::string colour_rules(const Palette& palette) {
  using fmt::arg;
  std::string rules = fmt::format(colours, arg("paper", palette.paper), arg("panel", palette.panel),
                                  arg("group", palette.group), arg("box", palette.box),
                                  arg("border", palette.border), arg("ink", palette.ink),
                                  arg("faint", palette.faint), arg("route", palette.route),
                                  arg("route_fill", palette.route_fill));
  for (std::size_t kind = 0; kind < palette.kinds.size(); ++kind) {
    rules += fmt::format(".segue .{} {{ color: {} }}\n", look_of(id_at<Kind>(kind)).name,
                         palette.kinds[kind]);
  }
  return rules;
}

}  // namespace

Look look_of(Kind kind) {
  constexpr std::array<Look, 5> looks{{
      {"request", "M-1 0L-10-3.8V3.8Z", "style=solid", "normal"},
      {"automatic", "M-1 0L-11-4.4L-7.5 0L-11 4.4Z", "style=dashed", "vee"},
      {"interrupt", "M-1 0L-6.5-4V4ZM-6 0L-11.5-4V4Z", "style=bold", "normalnormal"},
      {"once", "M-1 0L-10-4V4Z", "style=dotted", "onormal"},
      {"drives", "M-1 0L-6-5L-11 0L-6 5Z", "penwidth=3", "diamond"},
  }};
  return looks[index(kind)];
}

std::string stylesheet(Theme theme) {
  std::string rules =
      fmt::format(shape_rules, fmt::arg("small", small_size), fmt::arg("title", title_size)) +
      colour_rules(theme == Theme::dark ? dark : light);
  if (theme == Theme::system) {
    rules += fmt::format("@media (prefers-color-scheme: dark) {{{}}}\n", colour_rules(dark));
  }
  return rules;
}

}  // namespace segue::draw

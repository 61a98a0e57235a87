#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diagram.hpp"

/// How much room text takes. Widths are Arial's, which Helvetica and Liberation Sans share, and do
/// not depend on the fonts installed, so a graph has the same layout on every machine.
namespace segue::draw {

inline constexpr double title_size = 15;
inline constexpr double small_size = 12;
inline constexpr double row_height = 15;    ///< Of a line of small text.
inline constexpr double badge_height = 21;  ///< With the gap below it.
inline constexpr double padding = 10;       ///< Between a box's border and its text.
inline constexpr double mark_width = 14;    ///< Of the start dot, or of a badge's arrowhead.
inline constexpr double fold_width = 24;    ///< Of a group's button.

[[nodiscard]] double text_width(std::string_view text, double size);
[[nodiscard]] double title_width(const Node& node);
[[nodiscard]] double badge_width(const Caption& badge);

/// `text` on one line, cut short if it is long.
[[nodiscard]] std::string shortened(std::string_view text);
/// The first few captions, and then one that counts the rest.
[[nodiscard]] std::vector<Caption> first_few(const std::vector<Caption>& captions);

/// Whether a node's detail stands beside its title, and not under it.
[[nodiscard]] bool has_heading(const Node& node);
/// How far below a node's top its badges begin.
[[nodiscard]] double badges_top(const Node& node);
/// Of a node's own text and badges, with the padding round them.
[[nodiscard]] Point lettering_size(const Node& node);
[[nodiscard]] Point label_size(const Line& line);

}  // namespace segue::draw

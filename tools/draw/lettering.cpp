#include "lettering.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace segue::draw {
namespace {

/// Thousandths of the font's size, from the space to the tilde.
constexpr std::array<int, 95> ascii_widths{
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333,  278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667,  611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278,  556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500,  500, 334, 260, 334, 584};

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

/// By a character's first byte. Beyond ASCII, generous enough for its script.
int character_width(unsigned char byte) {
  if (byte >= ' ' && byte <= '~') return ascii_widths[byte - ' '];
  if (byte == 0xC2) return 450;
  if (byte < 0xE0) return 700;
  return byte < 0xF0 ? 1000 : 1300;
}

}  // namespace

double text_width(std::string_view text, double size) {
  int width = 0;
  for (const char byte : shortened(text)) {
    if (starts_character(byte)) width += character_width(static_cast<unsigned char>(byte));
  }
  return width * size / 1000;
}

double title_width(const Node& node) {
  constexpr double bold = 1.1;
  return (node.is_start ? mark_width : 0) + text_width(node.title, title_size) * bold;
}

double badge_width(const Caption& badge) {
  return mark_width + text_width(badge.text, small_size) + padding;
}

std::string shortened(std::string_view text) {
  constexpr int most_characters = 44;
  std::string line = printable(text);
  int count = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (starts_character(line[i]) && ++count > most_characters) return line.substr(0, i) + "…";
  }
  return line;
}

std::vector<Caption> first_few(const std::vector<Caption>& captions) {
  if (captions.size() <= most_captions) return captions;
  std::vector<Caption> few{captions.begin(), captions.begin() + most_captions};
  few.back().text = fmt::format("{} more", captions.size() - most_captions + 1);
  std::vector<TransitionId>& rest = few.back().way.transitions;
  for (const Caption& caption : std::span{captions}.subspan(most_captions)) {
    rest.insert(rest.end(), caption.way.transitions.begin(), caption.way.transitions.end());
  }
  return few;
}

bool has_heading(const Node& node) {
  return node.shape != Node::Shape::state && node.shape != Node::Shape::folded;
}

double badges_top(const Node& node) {
  constexpr double title_row = 27;
  if (node.title.empty()) return 0;
  return title_row + (has_heading(node) || node.detail.empty() ? 0 : row_height);
}

Point lettering_size(const Node& node) {
  const bool folds = node.shape == Node::Shape::group || node.shape == Node::Shape::folded;
  const double title = title_width(node) + (folds ? fold_width : 0);
  const double detail = text_width(node.detail, small_size);
  double width = has_heading(node) ? title + padding + detail : std::max(title, detail);
  width = std::max(width, text_width(node.route_time, small_size));
  const std::vector<Caption> badges = first_few(node.badges);
  for (const Caption& badge : badges) width = std::max(width, badge_width(badge));
  constexpr double narrowest = 56;
  return {std::max(width, narrowest) + 2 * padding,
          badges_top(node) + badge_height * static_cast<double>(badges.size()) + padding / 2};
}

Point label_size(const Line& line) {
  Point size{0.0};
  for (const Caption& caption : first_few(line.captions)) {
    size = {std::max(size.x, text_width(caption.text, small_size) + padding), size.y + row_height};
  }
  constexpr double clearance = 3;  // From a line that runs beneath it.
  return size + Point{0, clearance};
}

}  // namespace segue::draw

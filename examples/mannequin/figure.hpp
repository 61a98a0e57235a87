#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shape.hpp"
#include "skeleton.hpp"

namespace mannequin {

using Colour = std::uint32_t;  ///< 0xRRGGBB, in sRGB.

struct Part {
  Shape shape;
  Colour colour;
  /// The chain of joints that moves it, each taking over at its own height. Unused in a prop.
  std::vector<Joint> joints;
};

/// A rigid thing on a joint of its own, which clips scale from nothing.
struct Prop {
  std::string name;
  Joint parent;             ///< `hand_r` for something held, `root` for a seat.
  glm::vec3 offset;         ///< From the parent.
  std::vector<Part> parts;  ///< Round the prop's own origin.
  bool shown_at_rest = false;

  [[nodiscard]] glm::vec3 rest_origin() const { return rest_position(parent) + offset; }
};

struct Figure {
  std::vector<Part> parts;
  std::vector<Prop> props;
};

struct Palette {
  Colour skin, shirt, trousers, shoes;
};

/// The dressed body that both characters share, without hair or a face.
[[nodiscard]] std::vector<Part> body(const Palette& palette);

/// Eyes and mouth. Every expression has the same points, so two of them make a morph.
[[nodiscard]] std::vector<Part> face(float smile, float blink);

[[nodiscard]] Figure visitor_figure();
[[nodiscard]] Figure hero_figure();

}  // namespace mannequin

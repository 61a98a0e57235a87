#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <segue/graph/raw_asset.hpp>

#include "importing/rotations.hpp"
#include "keys.hpp"

namespace segue::fbx {

/// One layer's values for one property: a curve or a constant for each of up to three components.
struct CurveNode {
  /// `rest` stands in for what the file leaves out.
  CurveNode(const Object& object, const glm::dvec3& rest, const Document& document,
            TakeRange range);

  [[nodiscard]] glm::dvec3 at(double time) const;
  [[nodiscard]] bool has_keys() const;

  glm::dvec3 constants;
  std::array<KeyCurve, 3> curves;
};

/// How one of a take's layers is laid over those before it.
struct AnimationLayer {
  enum class Mode : std::uint8_t { add, replace, mix };

  AnimationLayer(const Object& object, bool is_base, const Document& document, TakeRange range);

  Mode mode = Mode::replace;
  double percent = 100;
  std::vector<CurveNode> animated_percent;  ///< One or none.
  bool joins_rotations = true;              ///< As rotations, rather than angle by angle.
  bool multiplies_scales = true;
};

/// One property of one object, through all of a take's layers.
class LayeredProperty {
 public:
  void add(const AnimationLayer& layer, CurveNode node) {
    parts_.push_back({&layer, std::move(node)});
  }

  [[nodiscard]] bool empty() const { return parts_.empty(); }
  [[nodiscard]] std::size_t layers() const { return parts_.size(); }

  /// The curves with keys that it depends on.
  [[nodiscard]] std::vector<const KeyCurve*> curves() const;

  /// `order` matters only to a rotation.
  [[nodiscard]] glm::dvec3 at(double time, const glm::dvec3& rest, Channel channel,
                              importing::EulerOrder order = {}) const;

 private:
  struct Part {
    const AnimationLayer* layer;  ///< The take owns it.
    CurveNode node;
  };

  std::vector<Part> parts_;
};

}  // namespace segue::fbx

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include <segue/graph/raw_asset.hpp>

namespace segue::mmd {

/// A movement from rest, or a place in the model.
struct Placement {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};
};

/// No bone is rotated at rest.
struct Bone {
  std::string name;
  int parent = -1;
  glm::dvec3 position{0};  ///< In the model.
};

/// Adds a share of one bone's movement to another's.
struct Inheritance {
  int bone = 0;
  int source = 0;
  double share = 1;
  bool rotation = true;
  bool translation = false;
  bool in_model = false;  ///< Takes the source's movement in the model, not in its parent.
};

/// Radians about x, y and z.
struct AngleLimits {
  glm::dvec3 low;
  glm::dvec3 high;
};

struct IkLink {
  int bone = 0;
  std::optional<AngleLimits> limits;
};

/// Turns `links`, in order and over and over, until `effector` meets `goal`.
struct IkChain {
  int goal = 0;
  int effector = 0;
  std::uint32_t iterations = 0;
  double most_turn = 0;  ///< Radians, for one link in one iteration.
  std::vector<IkLink> links;
};

using Constraint = std::variant<Inheritance, IkChain>;

struct GroupMember {
  int morph = 0;
  double share = 0;
};

struct BoneOffset {
  int bone = 0;
  Placement offset;
};

struct Morph {
  std::string name;
  std::vector<GroupMember> members;  ///< Of a group morph.
  std::vector<BoneOffset> bones;     ///< Of a bone morph.
  bool playable = true;              ///< False for a flip or an impulse.
};

/// What a PMD or PMX file says about movement.
struct Model {
  std::string name;
  std::vector<Bone> bones;
  std::vector<Constraint> constraints;  ///< In the order to apply them.
  std::vector<Morph> morphs;
  std::vector<int> simulated;  ///< The bones that physics would move.
};

[[nodiscard]] Model read_pmd(std::string_view bytes);
[[nodiscard]] Model read_pmx(std::string_view bytes);

/// Refuses a model with an index out of range, or a bone that is its own ancestor.
void check_model(const Model& model);

/// Where the bone rests in its parent.
[[nodiscard]] glm::dvec3 rest_offset(const Model& model, int bone);

/// The model's bones as joints, and its morphs, with the same indices.
[[nodiscard]] RawAsset to_rig(const Model& model);

}  // namespace segue::mmd

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// Everything here is left-handed, as in the files.

namespace segue::test {

struct MmdLink {
  int bone = 0;
  bool knee = false;  ///< PMX only: PMD goes by the bone's name.
};

struct MmdBone {
  std::string name;
  int parent = -1;
  glm::vec3 position{0};
  int layer = 0;
  int inherits_from = -1;
  float share = 0;
  std::uint16_t inherit_flags = 0x100;  ///< The rotation alone.
  int effector = -1;                    ///< Makes it an IK goal.
  std::vector<MmdLink> links;
  int iterations = 400;
  bool simulated = false;
};

struct MmdMorph {
  std::string name;
  std::vector<std::pair<int, float>> members;  ///< Makes it a group morph.
  std::optional<std::pair<int, glm::vec3>> moves_bone;
};

/// Names are UTF-8.
[[nodiscard]] std::string pmx_file(const std::vector<MmdBone>& bones,
                                   const std::vector<MmdMorph>& morphs = {});

/// Names are CP932.
[[nodiscard]] std::string pmd_file(const std::vector<MmdBone>& bones,
                                   const std::vector<MmdMorph>& morphs = {});

struct VmdBoneKey {
  std::string name;
  std::uint32_t frame = 0;
  glm::vec3 position{0};
  glm::vec4 rotation{0, 0, 0, 1};
  std::array<std::uint8_t, 4> x_easing{20, 20, 107, 107};  ///< The other channels are linear.
};

/// A morph's weight, or whether an IK goal is on.
struct VmdValueKey {
  std::string name;
  std::uint32_t frame = 0;
  float value = 0;
};

/// Names are CP932.
[[nodiscard]] std::string vmd_file(const std::vector<VmdBoneKey>& bones,
                                   const std::vector<VmdValueKey>& morphs = {},
                                   const std::vector<VmdValueKey>& switches = {});

/// `hips`, then `thigh`, `knee` and `ankle` four units apart and a little bent, then the `goal`.
[[nodiscard]] std::vector<MmdBone> mmd_leg();

}  // namespace segue::test

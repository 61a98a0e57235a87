#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model.hpp"

namespace segue::mmd {

/// The bytes that a VMD has for the name of a bone or morph, and for that of a switched IK goal.
inline constexpr std::size_t key_name_size = 15;
inline constexpr std::size_t switch_name_size = 20;

/// The handles of a Bézier curve from (0, 0) to (127, 127): x1, y1, x2, y2.
using Easing = std::array<std::uint8_t, 4>;

struct BoneKey {
  double time = 0;
  Placement movement;
  std::array<Easing, 4> easings{};  ///< On the way to this key, for x, y, z and the rotation.
};

struct MorphKey {
  double time = 0;
  double weight = 0;
};

struct SwitchKey {
  double time = 0;
  bool on = true;
};

template <class Key>
struct Track {
  std::string name;
  std::vector<Key> keys;  ///< In order, at least one.
};

/// The keys of a VMD file.
struct Motion {
  std::vector<Track<BoneKey>> bones;
  std::vector<Track<MorphKey>> morphs;
  std::vector<Track<SwitchKey>> ik_switches;
  double duration = 0;
  Diagnostics warnings;
};

[[nodiscard]] Motion read_vmd(std::string_view bytes);

// Each needs at least one key, and holds the first and the last.
[[nodiscard]] Placement sample(const std::vector<BoneKey>& keys, double time);
[[nodiscard]] double sample(const std::vector<MorphKey>& keys, double time);
[[nodiscard]] bool sample(const std::vector<SwitchKey>& keys, double time);

}  // namespace segue::mmd

#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include <segue/segue.hpp>

namespace segue::bench {

/// A real rig in the assets folder, and what to play on it.
struct Cast {
  std::string_view name;
  std::string_view file;
  std::array<std::string_view, 3> gaits;
  std::string_view upper_body;  ///< The joint that a masked layer starts at.
  std::string_view masked_clip;
  std::string_view additive_clip;
};

inline constexpr std::array casts{
    Cast{"godot",
         "AnimationLibrary_Godot_Standard.gltf",
         {"Walk_Loop", "Jog_Fwd_Loop", "Sprint_Loop"},
         "DEF-spine.002",
         "Pistol_Reload",
         "Hit_Chest"},
    Cast{"knight",
         "Knight.glb",
         {"Walking_A", "Running_A", "Running_B"},
         "chest",
         "2H_Ranged_Reload",
         "Hit_A"},
    Cast{"mannequiny",
         "mannequiny.glb",
         {"idle_root.001", "run_root.001", "fight_idle_root.001"},
         "spine_02",
         "fight_punch_root.001",
         "fight_kick_root.001"},
    Cast{"fox", "Fox.glb", {"Walk", "Run", "Survey"}, "b_Neck_04", "Survey", "Survey"}};

struct Scene {
  const Cast* cast = casts.data();
  std::size_t characters = 1000;
  std::size_t clips = 2;   ///< Gaits, blended evenly.
  std::size_t layers = 0;  ///< Over them: first a masked one, then an additive one.
};

[[nodiscard]] double median(std::vector<double> values);

[[nodiscard]] bool is_installed(const Cast& cast);

/// Characters that each run a scene's graph from a phase of their own, and have their own matrices.
class Troupe {
 public:
  /// Throws if the graph is refused.
  explicit Troupe(const Scene& scene, ParallelFor parallel_for = {});

  /// Updates every character by a sixtieth of a second, and poses them, as a crowd.
  void frame();
  /// The same with one call for each character.
  void frame_singly();

  [[nodiscard]] std::span<const glm::mat4> matrices_of(std::size_t character) const;
  [[nodiscard]] std::vector<Mix> mixes() const;

  Actor actor;
  Crowd crowd;

 private:
  std::vector<glm::mat4> matrices_;
  std::vector<Character*> characters_;
};

}  // namespace segue::bench

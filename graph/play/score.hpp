#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include <segue/graph/mix.hpp>

#include "play/activity.hpp"

namespace segue {

/// A weight that changes with time: an index into the score's levels.
enum class LevelId : std::uint32_t { zero, one };

/// Moves from one level to another as a fade rises.
struct Level {
  Rise rise;
  LevelId from{};
  LevelId to{};
};

/// A play, as a function of time.
struct Voice {
  Playhead playhead;
  float length = 0;
  float weight = 0;  ///< Times its level.
  LevelId level{};
  std::uint32_t pinned = no_index;  ///< Into `Definition::pinned`, if its root travels.
};

/// Where a play comes from.
struct Origin {
  GraphId graph{};
  StateId state = StateId::none;
  MotionId motion = MotionId::none;
  std::uint8_t order = 0;  ///< Of its activation, from the oldest.
  bool fading = false;     ///< Its activation is fading out.
  bool loops = false;
  bool synced = false;
};

/// A play whose clip has events.
struct Cue {
  std::uint64_t key = 0;  ///< The same for as long as it is the same play.
  Playhead playhead;
  Origin origin;
  ClipId clip{};
  bool fires = false;
  bool leaving = false;
  bool resumes = false;  ///< It is not starting, even if it is new to the score.
  Time next = never;     ///< When it crosses its next event.
};

/// A running controller that has a member taking a `Context`.
struct Hooked {
  const Node* node = nullptr;
  std::byte* memory = nullptr;
  StateId state{};
  float weight = 0;
  LevelId level{};

  [[nodiscard]] Instance instance() const { return {*node, memory}; }
};

/// Everything that a character plays until the next instant at which something happens, as
/// functions of time. It is worked out from the state block, and a steady frame only reads it.
class Score {
 public:
  struct Part {
    std::uint32_t first = 0;  ///< Its voices.
    std::uint32_t end = 0;
    GraphId graph{};  ///< Unless it is a motion's.
    bool is_motion = false;
    float weight = 1;
    LevelId level = LevelId::one;
    LevelId morph_level = LevelId::one;
    const LayerStyle* style = nullptr;
  };

  explicit Score(std::pmr::memory_resource* memory);

  void clear();
  void add_voice(const Voice& voice, ClipId clip, std::uint32_t curves);
  /// Makes a layer of the voices added since the last one, if there are any or it is `kept`.
  void add_part(Part part, bool kept = false);
  /// Points the layers at their plays, once all are added.
  void finish();

  [[nodiscard]] LevelId add_level(const Level& level);
  /// The level of each of a fader's fades, as parts of `whole`.
  void share_out(const Fader& fader, LevelId whole, std::span<LevelId> levels);

  /// Works out every level at `time`, for `level` to read.
  void set_levels(Time time) const {
    for (std::size_t i = 0; i < levels_.size(); ++i) {
      const float from = level(levels_[i].from);
      values_[i] = from + (level(levels_[i].to) - from) * levels_[i].rise.at(time);
    }
  }

  [[nodiscard]] float level(LevelId id) const {
    return id <= LevelId::one ? static_cast<float>(index(id)) : values_[index(id) - 2];
  }

  [[nodiscard]] bool is_steady() const { return levels_.empty(); }

  [[nodiscard]] Mix mix(Time now) const {
    set_levels(now);
    for (std::size_t i = 0; i < voices.size(); ++i) {
      const Voice& voice = voices[i];
      plays[i].time = static_cast<float>(voice.playhead.phase(now)) * voice.length;
      plays[i].weight = voice.weight * level(voice.level);
    }
    if (!is_steady()) weigh_layers();
    return {layers, plays};
  }

  std::pmr::vector<Voice> voices;
  mutable std::pmr::vector<Play> plays;    ///< One for each voice.
  mutable std::pmr::vector<Layer> layers;  ///< One for each part.
  std::pmr::vector<Part> parts;
  std::pmr::vector<Cue> cues;
  std::pmr::vector<Hooked> hooked;
  Time lasts_until = never;

 private:
  void weigh_layers() const;

  std::pmr::vector<Level> levels_;
  mutable std::pmr::vector<float> values_;
};

}  // namespace segue

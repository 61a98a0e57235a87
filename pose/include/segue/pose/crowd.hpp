#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>

#include <segue/graph/character.hpp>
#include <segue/pose/pose.hpp>

namespace segue {

/// Does the items from `first` up to `end`.
using RangeJob = std::function<void(std::size_t first, std::size_t end)>;

/// The game's job system. It calls `job` on ranges that cover each of `count` items once, in any
/// order and on any threads, and returns when all are done.
using ParallelFor = std::function<void(std::size_t count, const RangeJob& job)>;

/// Names one character of a crowd until it is removed, and none after that.
struct CrowdId {
  std::size_t place = 0;     ///< Which part of the output is its own.
  std::uint64_t serial = 0;  ///< 0 for nobody.

  bool operator==(const CrowdId&) const = default;
};

/// A character's level of detail. Its logic runs in full at every level.
struct CrowdDetail {
  std::uint32_t every = 1;        ///< A pose in every so many frames, or with 0 none.
  std::size_t joints = SIZE_MAX;  ///< As `Detail::joints`.

  bool operator==(const CrowdDetail&) const = default;
};

/// Never posed.
inline constexpr CrowdDetail logic_only{0};

/// The caller's buffer. Place `p` starts at matrix `p` times the joints of the rig, or of the skin.
struct CrowdOutput {
  std::variant<std::span<glm::mat4>, std::span<glm::mat3x4>> matrices;
  std::optional<std::size_t> skin;  ///< For skinning matrices, in place of model ones.
};

/// What became of the characters in one call.
struct CrowdTally {
  std::size_t posed = 0;
  std::size_t misfits = 0;  ///< Due for a pose, but the rig refused their mixes.
  std::size_t behind = 0;   ///< Stopped short of the step's end by one of a character's limits.

  bool operator==(const CrowdTally&) const = default;
};

struct CrowdData;

/// Characters of one graph and rig that are updated and posed together.
///
/// Any threads may call the const members at once, and use different characters. Call the others
/// from one thread at a time, and from slots too, but not from controllers. A call that fails
/// changes nothing.
class Crowd {
 public:
  /// Without `parallel_for`, all work is done on the caller's thread.
  Crowd(Graph graph, Rig rig, ParallelFor parallel_for = {});

  /// Takes the lowest free place. `seed` and `game` are as for a `Character`.
  Result<CrowdId> add(std::uint64_t seed, void* game = nullptr);
  /// A character that is removed by its own slot lasts until its slots have had the frame's events.
  Result<void> remove(CrowdId id);
  Result<void> set_detail(CrowdId id, CrowdDetail detail);
  /// `Character::reload` for all, with the rig that was loaded with `graph`.
  Result<void> reload(const Graph& graph, Rig rig);

  /// Null once it is removed. It keeps its address until then. Its memory is the crowd's, so never
  /// move from it.
  [[nodiscard]] Character* find(CrowdId id) const;
  /// Who has that place, or nobody.
  [[nodiscard]] CrowdId at(std::size_t place) const;
  /// Whether the latest call with an output wrote its matrices.
  [[nodiscard]] bool was_posed(CrowdId id) const;

  [[nodiscard]] std::size_t size() const;
  /// One more than the highest place in use: how many parts the output needs.
  [[nodiscard]] std::size_t places() const;
  /// The memory that it holds for characters, without the graph, the rig, signals or the output.
  [[nodiscard]] std::size_t bytes() const;

  /// Advances and poses the characters in parallel. Then it calls their slots on this thread, place
  /// by place. Slots may call anything on the crowd but `update` and `pose`.
  Result<CrowdTally> update(double seconds, const CrowdOutput& output);
  /// The two halves by themselves, for poses that show what this frame's slots did.
  Result<CrowdTally> update(double seconds);
  Result<CrowdTally> pose(const CrowdOutput& output);

 private:
  struct Release {
    void operator()(CrowdData* data) const;
  };
  std::unique_ptr<CrowdData, Release> data_;
};

}  // namespace segue

#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace segue {

/// One of the graphs that run side by side. Each comes before those that it can drive.
enum class GraphId : std::uint32_t { root };
/// A state or group of any of those graphs. A group is followed by all that is inside it.
enum class StateId : std::uint32_t { none = UINT32_MAX };
/// A transition as written, of any of those graphs.
enum class TransitionId : std::uint32_t { none = UINT32_MAX };
/// A variable or a trigger.
enum class VariableId : std::uint32_t {};
/// A clip of any of a character's files.
enum class ClipId : std::uint32_t {};
/// A compiled expression or condition.
enum class ExpressionId : std::uint32_t { none = UINT32_MAX };
/// A motion that was added to a character at run time.
enum class MotionId : std::uint32_t { none };

template <class Id>
  requires std::is_enum_v<Id>
/// An id's place in its list, such as `Graph::states`.
[[nodiscard]] constexpr std::uint32_t index(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// The inverse of `index`.
template <class Id>
[[nodiscard]] constexpr Id id_at(std::size_t index) {
  return static_cast<Id>(index);
}

}  // namespace segue

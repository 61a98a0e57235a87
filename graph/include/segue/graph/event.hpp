#pragma once

#include <cstdint>
#include <string_view>

#include <segue/graph/plan.hpp>

namespace segue {

/// Something that happened to a character. Its texts last as long as the list that it came in.
struct Event {
  /// Which of the other members apply. The rest keep their defaults.
  enum class Kind : std::uint8_t {
    /// From `from` to `state`. `transition` is none, and `name` says why, after `teleport` or
    /// `play`.
    transition,
    left,           ///< `state`, a state or group, stopped being current.
    entered,        ///< `state`, a state or group, became current.
    settled,        ///< The blend into `state` is over, and the graphs that it drives have arrived.
    request_ended,  ///< The request for `state` ended in `status`.
    point,          ///< A clip crossed its event `name`, or a controller emitted it.
    span_start,     ///< A clip entered its span `name`.
    span_end,       ///< It follows every start, even if the state is left first.
    report,         ///< Something is amiss in `state`: `name` is a code, and `text` says what.
    motion_ended,   ///< `motion` has played out and starts to fade.
  };

  Kind kind{};
  Status status = Status::none;
  bool leaving = false;  ///< It comes from a state that is fading out.
  GraphId graph{};       ///< A listener hears the graphs that run beside the root too.
  Time time{};           ///< On the character's clock.
  StateId state = StateId::none;
  StateId from = StateId::none;
  TransitionId transition = TransitionId::none;
  MotionId motion = MotionId::none;
  std::string_view name;
  std::string_view text;  ///< For a clip's event, the clip's name; for a controller's, its own.
  double value = 0;       ///< A controller's own.
};

}  // namespace segue

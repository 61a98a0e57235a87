#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <segue/graph/graph.hpp>

namespace segue {

/// Where a request stands.
enum class Status : std::uint8_t {
  none,  ///< Nothing has been requested.

  // Answers to a request.
  planned,      ///< It is under way.
  blocked,      ///< Every way is shut for now. The request waits, and sets off when one opens.
  unreachable,  ///< No chain of transitions leads there. An earlier request stays.
  late,         ///< It would not arrive within its time limit. An earlier request stays.
  refused,      ///< The call named no state of this graph, or its time limit was not a valid time.

  // How a request that was planned or blocked ends.
  arrived,     ///< The blend into the target is over, and the graphs that it drives have arrived.
  superseded,  ///< A later request of the same graph took its place.
  cancelled,   ///< By `cancel`, `teleport` or `reset`.
  failed,      ///< The target became unreachable, or a drive on the way failed.
};

/// What keeps a transition from starting.
enum class Hold : std::uint8_t {
  none,

  // For a while.
  blend,     ///< The blend into the current state.
  window,    ///< Its window has yet to open.
  event,     ///< The target's `enterAt`.
  ending,    ///< A driven graph or a plugin that has yet to end.
  wait_for,  ///< The game has yet to make its `waitFor` true.

  // Until an input changes.
  condition,      ///< Its `when` is false.
  passed_window,  ///< Its window will not come round again.
  stopped_clock,  ///< The state's rate is 0.
  interrupt,      ///< An automatic interrupt starts first.
  circle,         ///< It has started at this instant already.
};

/// Why a request is not under way.
struct Reason {
  Hold hold = Hold::none;
  /// Where the way is shut; in a driven graph, if it is shut there.
  StateId state = StateId::none;
  TransitionId transition = TransitionId::none;  ///< For `Hold::interrupt`, the interrupt.
};

/// One transition out of a state, and when it starts.
struct Hop {
  TransitionId transition{};
  StateId from{};
  StateId to{};
  Hold hold = Hold::none;  ///< The last thing that it waits for.
  double starts = 0;       ///< Seconds from now; infinite if it never does as things stand.
};

/// The answer to `Character::request` and `Character::plan`.
struct Plan {
  Status status = Status::refused;
  StateId target = StateId::none;
  /// Those still to start. They last until the character's next `plan` or `request`.
  std::span<const Hop> hops;
  double eta = 0;      ///< Seconds from now until arrival; infinite without a route.
  bool exact = false;  ///< The ETA comes true so long as no input changes.
  Reason reason;
};

[[nodiscard]] std::string_view to_string(Status status);

/// Why a plan is not `planned`, as a sentence. Empty if it is.
[[nodiscard]] std::string explain(const Graph& graph, const Plan& plan);

/// What a hop waits for, as a phrase such as `waits for its window [0.3, 0.5]`.
[[nodiscard]] std::string explain(const Graph& graph, const Hop& hop);

}  // namespace segue

#pragma once

#include <boost/signals2/signal.hpp>

#include <segue/graph/event.hpp>

namespace segue {

/// A character's events as signals. Slots run after the update, in time order, on the caller's
/// thread. They may call anything on the character but `update`.
struct Signals {
  using Signal = boost::signals2::signal<void(const Event&)>;

  Signal transition;     ///< A blend into another state started.
  Signal entered;        ///< A state or group became current.
  Signal left;           ///< One stopped being current.
  Signal arrived;        ///< A request ended by arriving.
  Signal request_ended;  ///< A request ended in any way.
  Signal event;          ///< A point, or the start of a span.
  Signal span_ended;
  Signal report;        ///< Something is amiss: the event's `name` is a code.
  Signal motion_ended;  ///< A motion has played out.
};

}  // namespace segue

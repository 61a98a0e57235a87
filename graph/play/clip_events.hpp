#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include <segue/graph/event.hpp>

#include "play/score.hpp"

namespace segue {

/// A span whose start has fired and whose end has not.
struct OpenSpan {
  std::uint64_t key = 0;  ///< Of its cue.
  ClipId clip{};
  std::uint32_t event = 0;
  GraphId graph{};
  StateId state{};
  MotionId motion{};
};

/// Fires the events of the clips that play: each once for each crossing, and each span's end after
/// its start.
class ClipEvents {
 public:
  ClipEvents(const Definition& definition, std::pmr::vector<Event>& out)
      : open{out.get_allocator()}, definition_{definition}, out_{out}, keys_{out.get_allocator()} {}

  /// Takes over a new score's cues. Plays that have just started fire the events that they start
  /// on, unless it is `silent`, and those that have stopped end their spans.
  void take_over(std::span<Cue> cues, Time now, bool silent);

  /// Fires what is crossed at `now`, and returns the next instant at which anything is.
  Time fire(std::span<Cue> cues, Time now);

  /// Ends the open spans that `matches` accepts.
  template <class Matches>
  void close(Time now, Matches matches) {
    std::erase_if(open, [&](const OpenSpan& span) {
      if (matches(span)) emit(Event::Kind::span_end, span, now, false);
      return matches(span);
    });
  }

  std::pmr::vector<OpenSpan> open;

 private:
  void fire_crossed(std::span<const Cue> cues, const Cue& cue, Time now, bool starting);
  void fire_mark(std::span<const Cue> cues, const Cue& cue, const Mark& mark, Time now);
  [[nodiscard]] Time next_crossing(const Cue& cue, Time now) const;
  [[nodiscard]] bool is_covered(std::span<const Cue> cues, const Cue& cue,
                                std::string_view name) const;
  void emit(Event::Kind kind, const OpenSpan& source, Time now, bool leaving);

  const Definition& definition_;
  std::pmr::vector<Event>& out_;
  std::pmr::vector<std::uint64_t> keys_;  ///< Of the last score's cues, sorted.
};

}  // namespace segue

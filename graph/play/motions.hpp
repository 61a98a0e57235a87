#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include <segue/graph/event.hpp>
#include <segue/graph/motion.hpp>

#include "play/score.hpp"

namespace segue {

/// The clocks of a motion that was added at run time. It is plain data.
struct MotionClock {
  /// One start of one clip. A change of clip fades a new one in over the last.
  struct Take {
    Ramp seconds;
    ClipId clip{};
    std::uint32_t serial = 0;
  };

  /// A change of speed, which waits for the position `from` and then runs from `begins`.
  struct Change {
    double from = 0;
    double first_speed = 1;
    double last_speed = 1;
    Time begins = never;
    Time duration = never;  ///< `never` if there is no change.
  };

  Time added{};
  Time removed = never;
  Change change;
  std::array<Fade, fading_lanes> fades{};
  std::array<Take, fading_lanes> takes{};  ///< By slot.
  MotionId id{};
  std::uint32_t serial = 0;  ///< Counts all starts, so the latest has the highest.
};

struct RunningMotion {
  Motion motion;
  MotionClock clock;
};

/// The motions of one character, lowest first.
class Motions {
 public:
  explicit Motions(std::pmr::memory_resource* memory) : list{memory} {}

  [[nodiscard]] RunningMotion* find(MotionId id);
  MotionId add(Motion motion, Time now);
  void restart(RunningMotion& running, ClipId clip, Time now);
  static void accelerate(RunningMotion& running, const Definition& definition,
                         const Acceleration& acceleration, Time now);

  /// Ends, drops and speeds up what is due.
  void refresh(const Definition& definition, Time now, std::pmr::vector<Event>& events);
  void add_to(Score& score, const Definition& definition, Time now);

  std::pmr::vector<RunningMotion> list;
  std::uint32_t serial = 0;
};

}  // namespace segue

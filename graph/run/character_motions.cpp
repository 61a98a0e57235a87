// The facade's members for motions that are added at run time.

#include <fmt/format.h>

#include "run/recorder.hpp"
#include "run/refusals.hpp"

namespace segue {
namespace {

Result<void> check_clip(const Definition& definition, ClipId clip, bool root_motion) {
  if (!is_in_list(clip, definition.clips)) return unknown_id("clip");
  if (!root_motion || definition.pinned_for_motions.contains(clip)) return {};
  return failure(
      "", "root-motion",
      fmt::format("\"{}\" is not among the load's root_motion_clips", definition.clip(clip).name));
}

Result<void> check_style(const Definition& definition, const LayerStyle& style) {
  const auto is_mode = [](LayerMode mode) { return mode <= LayerMode::none; };
  if (!is_mode(style.mode) || !std::ranges::all_of(style.joint_modes, is_mode) ||
      !std::ranges::all_of(style.morph_modes, is_mode) ||
      style.reference > LayerReference::first_frame) {
    return failure("", "out-of-range", "a style's mode or reference is none of those that exist");
  }
  const auto fits = [](const auto& list, std::size_t size) {
    return list.empty() || list.size() == size;
  };
  if (fits(style.mask, definition.joints) && fits(style.joint_modes, definition.joints) &&
      fits(style.morph_modes, definition.morphs)) {
    return check_weights(style);
  }
  return failure("", "wrong-size",
                 "a style's lists must be empty, or have one entry for each joint or morph");
}

void record_style(const Runtime& runtime, MotionId id, const LayerStyle& style) {
  if (runtime.recording == nullptr) return;
  const auto numbers = [](const std::vector<LayerMode>& modes) {
    std::string text;
    for (const LayerMode mode : modes) text += fmt::format("{} ", index(mode));
    return text;
  };
  record(runtime, "motion style {} {} {}{}{} mask {} ; joints {}; morphs {};", index(id),
         index(style.mode), style.reference == LayerReference::first_frame ? "first-frame " : "",
         style.skips_single_keys ? "part " : "", style.rate, fmt::join(style.mask, " "),
         numbers(style.joint_modes), numbers(style.morph_modes));
}

/// Calls `change` on a motion that is not fading out yet.
template <class Change>
Result<void> with_motion(Runtime& runtime, MotionId id, Change change) {
  RunningMotion* running = runtime.motions.find(id);
  if (running == nullptr || running->clock.removed < never) return unknown_id("motion");
  Result<void> result = change(*running);
  if (result) runtime.refresh();
  return result;
}

}  // namespace

Result<MotionId> Character::add_motion(Motion motion) {
  if (runtime_->motions.list.size() >= max_motions) {
    return failure("", "limit", fmt::format("a character has at most {} motions", max_motions));
  }
  for (const double fade : {motion.fade, motion.morph_fade}) {
    if (!is_within(fade, max_seconds)) return out_of_range("a fade", fade, max_seconds);
  }
  if (!std::isfinite(motion.priority)) {
    return failure("", "out-of-range", "a priority must be finite");
  }
  return check_clip(runtime_->definition(), motion.clip, motion.root_motion)
      .and_then([&] { return check_style(runtime_->definition(), motion.style); })
      .map([&] {
        segue::record(*runtime_, "motion add {} {} {}{} {} {}{}",
                      Quoted{graph().clip(motion.clip).name}, Quoted{motion.name},
                      motion.loop ? "loop " : "", motion.priority, motion.fade, motion.morph_fade,
                      motion.root_motion ? " travels" : "");
        const MotionId id = runtime_->motions.add(std::move(motion), now());
        record_style(*runtime_, id, runtime_->motions.find(id)->motion.style);
        runtime_->refresh();
        return id;
      });
}

Result<void> Character::change_motion(MotionId motion, ClipId clip) {
  return with_motion(*runtime_, motion, [&](RunningMotion& running) {
    return check_clip(runtime_->definition(), clip, running.motion.root_motion).map([&] {
      running.motion.style = {.skips_single_keys = running.motion.style.skips_single_keys};
      segue::record(*runtime_, "motion change {} {}", index(motion),
                    Quoted{graph().clip(clip).name});
      runtime_->motions.restart(running, clip, now());
    });
  });
}

Result<void> Character::remove_motion(MotionId motion) {
  return with_motion(*runtime_, motion, [&](RunningMotion& running) {
    segue::record(*runtime_, "motion remove {}", index(motion));
    running.clock.removed = now();
    return Result<void>{};
  });
}

Result<void> Character::accelerate_motion(MotionId motion, const Acceleration& acceleration) {
  const auto [speed, seconds, from] = acceleration;
  if (!is_within(speed, max_rate)) return out_of_range("a speed", speed, max_rate);
  if (!is_within(seconds, max_seconds)) return out_of_range("a duration", seconds, max_seconds);
  if (!is_within(std::abs(from), max_seconds)) {
    return out_of_range("a clip time", from, max_seconds);
  }
  return with_motion(*runtime_, motion, [&](RunningMotion& running) {
    segue::record(*runtime_, "motion accelerate {} {} {} {}", index(motion), acceleration.speed,
                  acceleration.seconds, acceleration.from);
    Motions::accelerate(running, runtime_->definition(), acceleration, now());
    return Result<void>{};
  });
}

Result<void> Character::style_motion(MotionId motion, LayerStyle style) {
  return with_motion(*runtime_, motion, [&](RunningMotion& running) {
    return check_style(runtime_->definition(), style).map([&] {
      record_style(*runtime_, motion, style);
      running.motion.style = std::move(style);
    });
  });
}

MotionId Character::find_motion(std::string_view name) const {
  const MotionClock* latest = nullptr;
  for (const auto& [motion, clock] : runtime_->motions.list) {
    const bool is_later = latest == nullptr || clock.serial > latest->serial;
    if (motion.name == name && clock.removed == never && is_later) latest = &clock;
  }
  return latest == nullptr ? MotionId::none : latest->id;
}

const Motion* Character::motion(MotionId motion) const {
  const RunningMotion* running = runtime_->motions.find(motion);
  return running == nullptr ? nullptr : &running->motion;
}

}  // namespace segue

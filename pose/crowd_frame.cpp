// A crowd's frame: each batch by itself on any thread, and then the slots in order.

#include <algorithm>

#include <fmt/core.h>

#include "crowd_data.hpp"

namespace segue {
namespace {

/// What one call asks for: a step, poses, or both.
struct Frame {
  std::optional<double> seconds;
  const CrowdOutput* output = nullptr;
};

std::size_t matrices_each(const Rig& rig, const CrowdOutput& output) {
  return output.skin ? rig.skins()[*output.skin].joints.size() : rig.joint_count();
}

Result<void> check_output(const CrowdData& crowd, const CrowdOutput& output) {
  if (output.skin && *output.skin >= crowd.rig.skins().size()) {
    return failure(
        "", "unknown-skin",
        fmt::format("no skin {}: the rig has {}", *output.skin, crowd.rig.skins().size()));
  }
  const std::size_t each = matrices_each(crowd.rig, output);
  const std::size_t room = std::visit([](auto span) { return span.size(); }, output.matrices);
  if (room >= crowd.places * each) return {};
  return failure("", "short-span",
                 fmt::format("the output has {} matrices, but {} places of {} need {}", room,
                             crowd.places, each, crowd.places * each));
}

/// Refuses a step that any of the characters would.
Result<void> check_step(const CrowdData& crowd, double seconds) {
  if (seconds >= 0 && seconds * max_rate <= max_seconds) return {};
  double fastest = 1;
  for (std::size_t place = 0; place < crowd.places; ++place) {
    const auto [batch, seat] = crowd.locate(place);
    if (batch.taken[seat]) fastest = std::max(fastest, batch.character(seat).speed());
  }
  if (seconds >= 0 && seconds * fastest <= max_seconds) return {};
  return failure(
      "", "out-of-range",
      fmt::format("a step must be from 0 to {}, not {}", max_seconds / fastest, seconds));
}

Result<void> check(const CrowdData& crowd, const Frame& frame) {
  if (crowd.runs_controllers || crowd.delivering != CrowdData::nowhere) {
    return failure("", "nested-update", "a crowd was updated or posed from inside its update");
  }
  if (frame.seconds) {
    if (Result<void> step = check_step(crowd, *frame.seconds); !step) return step;
  }
  return frame.output == nullptr ? Result<void>{} : check_output(crowd, *frame.output);
}

void advance(Batch& batch, double seconds) {
  Seats behind;
  Seats eventful;
  for (std::size_t seat = 0; seat < pose_group_size; ++seat) {
    if (!batch.taken[seat]) continue;
    Character& character = batch.character(seat);
    if (character.advance(seconds) != 0.0) behind.set(seat);
    if (!character.events().empty()) eventful.set(seat);
  }
  batch.behind = behind;
  batch.eventful = eventful;
}

/// Poses the characters from place `first` on.
bool write_poses(const Rig& rig, std::span<const Mix> mixes, std::size_t first, Detail detail,
                 const CrowdOutput& output) {
  const std::size_t each = matrices_each(rig, output);
  const auto write = [&](auto all) {
    const auto matrices = all.subspan(first * each, mixes.size() * each);
    return output.skin ? evaluate_skinnings(rig, mixes, *output.skin, matrices, detail)
                       : evaluate_poses(rig, mixes, matrices, detail);
  };
  return std::visit(write, output.matrices) == PoseStatus::ok;
}

/// Batches take turns, rather than characters, so that neighbours are still posed as a group.
Seats due_in(const Batch& batch, std::uint64_t turn) {
  Seats due;
  for (std::size_t seat = 0; seat < pose_group_size; ++seat) {
    const std::uint32_t every = batch.details[seat].every;
    if (every == 1 || (every != 0 && (batch.stale[seat] || turn % every == 0))) due.set(seat);
  }
  return due & batch.taken;
}

void pose(const CrowdData& crowd, std::size_t index, const CrowdOutput& output) {
  Batch& batch = *crowd.batches[index];
  const std::size_t first = index * pose_group_size;
  // The clips of a graph with no skeleton are the game's own to play.
  const Seats due = crowd.rig.joint_count() == 0 ? Seats{} : due_in(batch, crowd.frame + index);
  const std::size_t joints = batch.details[0].joints;
  Seats posed;
  const auto is_alike = [=](const CrowdDetail& detail) { return detail.joints == joints; };
  if (due.all() && std::ranges::all_of(batch.details, is_alike)) {
    Batch::Each<Mix> mixes;
    for (std::size_t seat = 0; seat < mixes.size(); ++seat)
      mixes[seat] = batch.character(seat).mix();
    if (write_poses(crowd.rig, mixes, first, {joints}, output)) posed = due;
  }
  for (std::size_t seat = 0; posed != due && seat < pose_group_size; ++seat) {
    if (!due[seat]) continue;
    const Mix mix = batch.character(seat).mix();
    posed[seat] =
        write_poses(crowd.rig, {&mix, 1}, first + seat, {batch.details[seat].joints}, output);
  }
  batch.posed = posed;
  batch.misfits = due & ~posed;
  batch.stale &= ~posed;
}

std::size_t batches_in_use(const CrowdData& crowd) {
  return (crowd.places + pose_group_size - 1) / pose_group_size;
}

void run_batches(CrowdData& crowd, const Frame& frame) {
  const RunningControllers running{crowd};
  const auto job = [&crowd, &frame](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      if (frame.seconds) advance(*crowd.batches[index], *frame.seconds);
      if (frame.output != nullptr) pose(crowd, index, *frame.output);
    }
  };
  const std::size_t count = batches_in_use(crowd);
  if (crowd.parallel_for && count > 1) {
    crowd.parallel_for(count, std::cref(job));
  } else {
    job(0, count);
  }
}

CrowdTally count_up(const CrowdData& crowd, const Frame& frame) {
  CrowdTally tally;
  for (const auto& batch : std::span{crowd.batches}.first(batches_in_use(crowd))) {
    if (frame.seconds) tally.behind += batch->behind.count();
    if (frame.output == nullptr) continue;
    tally.posed += batch->posed.count();
    tally.misfits += batch->misfits.count();
  }
  return tally;
}

void deliver_place(CrowdData& crowd, std::size_t place) {
  const auto done = [place](CrowdData* data) {
    const auto [batch, seat] = data->locate(place);
    if (!batch.taken[seat]) data->vacate(place);
    data->delivering = CrowdData::nowhere;
  };
  const std::unique_ptr<CrowdData, decltype(done)> even_if_a_slot_throws{&crowd, done};
  crowd.delivering = place;
  const auto [batch, seat] = crowd.locate(place);
  batch.character(seat).deliver();
}

/// Slots may add batches, and remove characters that are still to come.
void deliver(CrowdData& crowd) {
  for (std::size_t index = 0; index < batches_in_use(crowd); ++index) {
    const Seats& eventful = crowd.batches[index]->eventful;
    for (std::size_t seat = 0; eventful.any() && seat < pose_group_size; ++seat) {
      if (eventful[seat]) deliver_place(crowd, index * pose_group_size + seat);
    }
  }
}

Result<CrowdTally> run_frame(CrowdData& crowd, const Frame& frame) {
  return check(crowd, frame).map([&] {
    run_batches(crowd, frame);
    const CrowdTally tally = count_up(crowd, frame);
    if (frame.output != nullptr) ++crowd.frame;
    if (frame.seconds) deliver(crowd);
    return tally;
  });
}

}  // namespace

Result<CrowdTally> Crowd::update(double seconds, const CrowdOutput& output) {
  return run_frame(*data_, {seconds, &output});
}

Result<CrowdTally> Crowd::update(double seconds) { return run_frame(*data_, {seconds}); }

Result<CrowdTally> Crowd::pose(const CrowdOutput& output) {
  return run_frame(*data_, {std::nullopt, &output});
}

}  // namespace segue

// The stored form of a state block. It holds values, not the block's bytes, so it does not depend
// on the compiler or on padding. Reading checks all that the rest of the library takes on trust.

#include "run/refusals.hpp"
#include "snapshot/stored.hpp"

namespace segue {

static void list_fields(Archive& archive, Playhead& playhead) {
  archive(playhead.position, playhead.loop.start, playhead.loop.end);
  archive.require(playhead.is_sound());
}

static void list_fields(Archive& archive, Outline& outline) {
  archive.up_to(Progress::Kind::ending, outline.progress.kind);
  archive(outline.progress.playhead, outline.progress.ends, outline.lead.playhead,
          outline.lead.clip, outline.lead.exists, outline.lead.changes, outline.expected_end,
          outline.enders, outline.unfinished, outline.guessed);
}

static void list_fields(Archive& archive, Request& request) {
  archive.up_to(Hold::circle, request.reason.hold);
  archive(request.reason.state, request.reason.transition, request.reads, request.target,
          request.hops, request.status, request.may_cut, request.outdated, request.exact);
}

static void list_fields(Archive& archive, Drive& drive) {
  archive.up_to(Drive::Stage::holding, drive.stage);
  archive(drive.hold, drive.owner, drive.target, drive.until_end);
}

/// What is due next is left out, and so is worked out again.
static void list_fields(Archive& archive, Cursor& cursor) {
  archive(cursor.state, cursor.resting, cursor.entered, cursor.blend_end, cursor.length,
          cursor.outline, cursor.request, cursor.drive, cursor.delay.since, cursor.delay.transition,
          cursor.retries, cursor.settled, cursor.one_shot, cursor.failed, cursor.circling,
          cursor.circle_reported);
  cursor.move = cursor.first_move = TransitionId::none;
  cursor.stale = true;
}

static void list_fields(Archive& archive, Hooks& hooks) {
  archive.up_to(Hooks::Stage::gone, hooks.stage);
  archive(hooks.seconds, hooks.finished);
  archive.copy(&hooks.wake, sizeof hooks.wake);
}

static void list_fields(Archive& archive, Inertia::Gain& gain) {
  archive(gain.offset, gain.velocity);
}

bool list_fades(Archive& archive, std::span<Fade> room, std::size_t ids, Time now) {
  auto count = static_cast<std::uint8_t>(Fader{room}.size());
  if (!archive(count) || !archive.require(count <= room.size())) return false;
  const std::span<Fade> fades = room.first(count);
  for (Fade& fade : fades) {
    archive.up_to(Curve::ease_out, fade.curve);
    archive(fade.start, fade.duration, fade.floor, fade.id, fade.taken);
    archive.require(fade.start <= now && is_a_duration(fade.duration) && is_a_share(fade.floor) &&
                    fade.id < ids && fade.slot() < room.size() &&
                    std::ranges::count(fades, fade.taken, &Fade::taken) == 1);
  }
  return archive();
}

namespace {

/// Lists one graph's part of a block.
class GraphListing {
 public:
  GraphListing(Archive& archive, const Definition& definition, const Block& block, GraphId graph,
               Time now)
      : archive_{archive}, definition_{definition}, block_{block}, graph_{graph}, now_{now} {}

  void run() {
    Cursor& cursor = block_.world().cursor(graph_);
    if (!archive_(cursor) || !archive_.require(fits(cursor))) return;
    for (TransitionId& hop : block_.world().route(graph_)) {
      archive_(hop);
      archive_.require(is_own(hop));
    }
    for (std::uint64_t& bits : block_.world().started(graph_)) archive_(bits);
    list_activations(cursor.state);
    if (Inertia* inertia = block_.inertia(graph_)) list_inertia(*inertia);
  }

 private:
  [[nodiscard]] bool is_own(StateId state) const {
    return is_in_list(state, definition_.states) && definition_.state(state).graph == graph_;
  }
  [[nodiscard]] bool can_be_current(StateId state) const {
    return is_own(state) && !definition_.state(state).is_group;
  }
  [[nodiscard]] bool can_be_target(StateId state) const {
    return is_own(state) && !definition_.state(state).is_built_in;
  }
  /// Each graph's transitions lie together, and end with its way back from a one-shot.
  [[nodiscard]] bool is_own(TransitionId transition) const {
    const auto last_of = [&](std::size_t i) { return definition_.machine_logic[i].one_shot_back; };
    return transition <= last_of(index(graph_)) &&
           (graph_ == GraphId::root || transition > last_of(index(graph_) - 1));
  }

  [[nodiscard]] bool fits(const Cursor& cursor) const {
    const Lead& lead = cursor.outline.lead;
    return can_be_current(cursor.state) && can_be_current(cursor.resting) &&
           can_be_target(cursor.resting) &&
           (cursor.one_shot || !definition_.state(cursor.state).is_built_in) &&
           cursor.entered <= now_ && cursor.blend_end >= cursor.entered &&
           is_a_duration(cursor.blend_end - cursor.entered) &&
           is_within(cursor.length, max_seconds) &&
           (!lead.exists || is_in_list(lead.clip, definition_.clips)) && fits(cursor.request) &&
           fits(cursor.drive);
  }

  [[nodiscard]] bool fits(const Request& request) const {
    if (!request.pending()) {
      return request.target == StateId::none && request.hops == 0 && request.reads == 0 &&
             !request.outdated;
    }
    return can_be_target(request.target) && request.hops <= definition_.logic(graph_).keys &&
           (request.status == Status::planned || request.outdated || fits(request.reason));
  }

  [[nodiscard]] bool fits(const Reason& reason) const {
    if (!is_in_list(reason.state, definition_.states)) return false;
    return reason.transition == TransitionId::none ||
           (is_in_list(reason.transition, definition_.transitions) &&
            (reason.hold != Hold::event || definition_.logic(reason.transition).enters_at));
  }

  [[nodiscard]] bool fits(const Drive& drive) const {
    if (drive.stage == Drive::Stage::none) {
      return drive.owner == StateId::none && drive.target == StateId::none;
    }
    return is_own(drive.target) && is_in_list(drive.owner, definition_.states) &&
           std::ranges::binary_search(definition_.state(drive.owner).drives, drive.target) &&
           (drive.until_end || is_within(drive.hold, max_seconds));
  }

  void list_activations(StateId current) {
    const Machine& machine = definition_.machine(graph_);
    const std::size_t states = index(machine.end_state) - index(machine.first_state);
    if (!list_fades(archive_, block_.fades(graph_), states, now_)) return;
    const Fader fader = block_.fader(graph_);
    archive_.require(fader.size() > 0 && fader.newest().id == definition_.local(current));
    for (const Fade& fade : fader.fades()) {
      if (!archive_.require(can_be_current(definition_.state_of(graph_, fade.id)))) return;
      list_activation(block_.running(graph_, fade));
    }
    for_each_running_group(definition_, graph_, fader, [&](StateId group) {
      archive_(block_.group_start(group));
      archive_.require(block_.group_start(group) <= now_);
      list_activation(block_.running(group));
    });
  }

  void list_activation(const Running& running) {
    Activity& activity = running.activity;
    archive_(activity.seconds, activity.start_phase, activity.clip, activity.serial,
             activity.one_shot, activity.muted);
    archive_.require(is_a_clock(activity.seconds, now_) && is_within(activity.start_phase, 1e12) &&
                     (!definition_.state(running.state).is_built_in ||
                      is_in_list(activity.clip, definition_.clips)));
    for (const Node& node : definition_.logic(running.state).controllers) {
      list_controller({node, running.memory + node.at});
    }
  }

  void list_controller(const Instance& instance) {
    const Node& node = instance.node;
    const std::span<const double> cells = instance.cells();
    if (node.hooked) archive_(instance.hooks());
    archive_.copy(instance.state(), node.type->state_size);
    archive_.copy(instance.cells().data(), cells.size_bytes());
    if (archive_() && node.type->accepts != nullptr) {
      archive_.require(node.type->accepts(instance.definition(), cells, instance.state()));
    }
    if (node.lanes > 0) list_fades(archive_, instance.lane_fades(), node.children.size(), now_);
    if (!archive_()) return;
    for (const Fade& lane : instance.lanes().fades()) archive_(instance.lane_start(lane));
    instance.for_each_child([&](const Instance& child) { list_controller(child); });
  }

  void list_inertia(Inertia& inertia) {
    if (!archive_(inertia.count) || inertia.count == 0) return;
    archive_(inertia.start, inertia.duration);
    if (!archive_.require(inertia.count <= inertia.records.size() && inertia.start <= now_ &&
                          inertia.duration > Time{} && is_a_duration(inertia.duration))) {
      return;
    }
    for (Inertia::Record& record : std::span{inertia.records}.first(inertia.count)) {
      archive_(record.position, record.speed);
      list_side(record.before);
      list_side(record.after);
    }
  }

  void list_side(Inertia::Side& side) {
    if (!archive_(side.count) || !archive_.require(side.count <= side.plays.size())) return;
    for (auto& [play, time_rate, weight_rate] : std::span{side.plays}.first(side.count)) {
      archive_(play.clip, play.curves, play.time, play.weight, play.loops, time_rate, weight_rate);
      archive_.require(is_in_list(play.clip, definition_.clips) && play.time >= 0 &&
                       play.curves < definition_.clips.size() + definition_.pinned.size());
    }
  }

  Archive& archive_;
  const Definition& definition_;
  const Block& block_;
  GraphId graph_;
  Time now_;
};

}  // namespace

void list_block(Archive& archive, const Definition& definition, const Block& block, Time now) {
  for (std::size_t i = 0; i < definition.variables.size(); ++i) {
    archive(block.value(id_at<VariableId>(i)));
  }
  for (Time& expiry : block.expiries()) archive(expiry);
  for (std::uint32_t& count : block.draw_counts()) archive(count);
  for (const GraphId graph : block.world().graphs) {
    GraphListing{archive, definition, block, graph, now}.run();
  }
}

}  // namespace segue

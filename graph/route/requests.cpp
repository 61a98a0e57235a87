// The life of a request, and of the drive that may have made it.

#include "route/forecast.hpp"
#include "route/stepper.hpp"

namespace segue {

namespace {

/// How many retries it takes for the longest of these graphs' clocks to go round or run out. The
/// first comes less than an interval from now, and the last must not be early.
std::uint16_t retries_for(const World& world, IdRange<GraphId> graphs, Time now) {
  Time longest{};
  for (const GraphId graph : graphs) {
    const Cursor& cursor = world.cursor(graph);
    const Playhead& playhead = cursor.outline.progress.playhead;
    const Time done =
        playhead.position.reaches(playhead.lap_end(now) + playhead.loop.length(), now);
    longest = std::max({longest, cursor.blend_end - now, done == never ? Time{} : done - now});
  }
  return static_cast<std::uint16_t>(
      std::min<std::int64_t>(longest / retry_interval + 2, UINT16_MAX));
}

/// Has the requests above `graph` planned anew, if `chosen(graph, request)` says so.
template <class Chosen>
void outdate_above(const Definition& definition, const World& world, GraphId graph, Chosen chosen) {
  while (graph != world.graphs.first) {
    graph = definition.machine(graph).parent;
    Cursor& above = world.cursor(graph);
    if (chosen(graph, above.request)) above.request.outdated = above.stale = true;
  }
}

}  // namespace

void Stepper::follow(GraphId graph, const Answer& answer, Time now) {
  Request& request = world_.cursor(graph).request;
  if (request.status != answer.status) unsettle_drivers(graph, false);
  request.reads = answer.reads;
  request.hops = static_cast<std::uint32_t>(answer.legs.size());
  request.reason = answer.reason;
  request.status = answer.status;
  request.outdated = false;
  request.exact = answer.exact;
  std::ranges::transform(answer.legs, world_.route(graph).rbegin(), &Leg::transition);
  world_.cursor(graph).retries =
      answer.may_open ? retries_for(world_, {graph, world_.beneath(graph).last}, now) : 0;
  world_.cursor(graph).stale = true;
}

void Stepper::accept(GraphId graph, StateId target, const Answer& answer, Time now) {
  end_request(graph, Status::superseded, now);
  Request& request = world_.cursor(graph).request;
  request.target = target;
  request.may_cut = true;
  request.status = answer.status;
  follow(graph, answer, now);
}

void Stepper::replan(GraphId graph, Time now) {
  const Request& request = world_.cursor(graph).request;
  const ScratchLease scratch{definition_, scratch_};
  const Answer answer = find_route(inputs_, world_, request.target, now, *scratch);
  if (answer.status == Status::unreachable) {
    break_drive(graph, "the driven graph can no longer reach its target", now);
    return end_request(graph, Status::failed, now);
  }
  follow(graph, answer, now);
  if (answer.legs.empty()) return;

  // An estimate may count on a first hop that cannot start. Planning again would not help.
  const Rules now_rules = rules(graph, now);
  if (const Start hop = now_rules.hop(answer.legs.front().transition); now_rules.is_shut(hop)) {
    const Reason reason{hop.hold, world_.cursor(graph).state, hop.transition};
    follow(graph, {.status = Status::blocked, .reads = answer.reads, .reason = reason}, now);
  }
}

void Stepper::retry(GraphId graph, Time now) {
  std::uint16_t& retries = world_.cursor(graph).retries;
  const std::uint16_t left = retries - 1;
  replan(graph, now);
  retries = std::min(retries, left);
}

void Stepper::rouse_drivers(GraphId graph) {
  outdate_above(definition_, world_, graph, [&](GraphId above, const Request& request) {
    return request.status == Status::blocked && definition_.logic(above).drives;
  });
}

void Stepper::unsettle_drivers(GraphId graph, bool exact_too) {
  outdate_above(definition_, world_, graph, [&](GraphId /*above*/, const Request& request) {
    return request.pending() && (exact_too || !request.exact);
  });
}

void Stepper::end_request(GraphId graph, Status status, Time now) {
  Cursor& cursor = world_.cursor(graph);
  if (!cursor.request.pending()) return;
  emit({.kind = Event::Kind::request_ended,
        .status = status,
        .graph = graph,
        .time = now,
        .state = cursor.request.target});
  cursor.request = {.status = status};
  cursor.stale = true;
}

void Stepper::arrive(GraphId graph, Time now) {
  end_request(graph, Status::arrived, now);
  Drive& drive = world_.cursor(graph).drive;
  if (drive.stage != Drive::Stage::travelling) return;
  if (!drive.until_end) return end_drive(graph, now + to_time(drive.hold));
  drive.stage = Drive::Stage::holding;
  drive.hold = world_.cursor(graph).outline.progress.playhead.lap_end(now);
  if (Cursor* above = driver(graph)) above->stale = true;
}

Cursor* Stepper::driver(GraphId graph) const {
  const GraphId above = definition_.state(world_.cursor(graph).drive.owner).graph;
  return world_.graphs.contains(above) ? &world_.cursor(above) : nullptr;
}

void Stepper::drive(StateId owner, StateId target, double hold, bool until_end, Time now) {
  const GraphId graph = definition_.state(target).graph;
  Cursor& cursor = world_.cursor(graph);
  if (cursor.drive.stage != Drive::Stage::none) {
    const bool same_driver = world_.drives(definition_.state(owner).graph, graph);
    if (!same_driver) break_drive(graph, "another graph took over the driven graph", now);
    if (cursor.drive.stage == Drive::Stage::holding) end_drive(graph, now);
  }
  cursor.drive = {hold, owner, target, Drive::Stage::wanted, until_end};
  cursor.stale = true;
}

bool Stepper::take_up_drives(GraphId graph, Time now) {
  bool any = false;
  for (const GraphId driven : world_.beneath(graph)) {
    Cursor& cursor = world_.cursor(driven);
    if (cursor.drive.stage != Drive::Stage::wanted || !world_.drives(graph, driven)) continue;
    cursor.stale = any = true;
    take_up_drive(driven, now);
  }
  return any;
}

void Stepper::take_up_drive(GraphId graph, Time now) {
  Cursor& cursor = world_.cursor(graph);
  if (cursor.request.target != cursor.drive.target) {
    const ScratchLease scratch{definition_, scratch_};
    const Answer answer = find_route(inputs_, world_, cursor.drive.target, now, *scratch);
    if (answer.status == Status::unreachable) {
      return break_drive(graph, "the driven graph cannot reach its target", now);
    }
    accept(graph, cursor.drive.target, answer, now);
  }
  cursor.drive.stage = Drive::Stage::travelling;
}

Time Stepper::drive_ends(GraphId graph, Time now) {
  const Cursor& cursor = world_.cursor(graph);
  inputs_.reads |= definition_.logic(cursor.state).reads;
  inputs_.guessed |= cursor.outline.guessed;
  const Progress progress = rules(graph, now).progress();
  if (progress.kind == Progress::Kind::none) return now;
  if (progress.kind == Progress::Kind::ending) return std::max(now, progress.ends);
  // A switch may have started another clip since, and the end that counts is that clip's.
  const double end = std::min(cursor.drive.hold, progress.playhead.lap_end(now));
  return progress.playhead.position.reaches(end, now);
}

void Stepper::end_drive(GraphId graph, Time at) {
  Drive& drive = world_.cursor(graph).drive;
  if (Cursor* above = driver(graph)) {
    Time& ends = above->outline.progress.ends;
    if (drive.owner == above->state) ends = std::max(ends, at);
    above->stale = true;
  }
  drive = {};
}

void Stepper::break_drive(GraphId graph, std::string_view why, Time now) {
  Drive& drive = world_.cursor(graph).drive;
  if (drive.stage != Drive::Stage::wanted && drive.stage != Drive::Stage::travelling) return;
  Cursor* above = driver(graph);
  const StateId owner = std::exchange(drive, {}).owner;
  if (above == nullptr) return;

  report(owner, "drive-failed", why);
  above->failed = above->stale = true;
  above->outline.progress.kind = Progress::Kind::ending;
  above->outline.progress.ends = now;
  const GraphId driving = definition_.state(owner).graph;
  if (!above->request.pending()) return;
  break_drive(driving, "a graph that the driven graph drives has failed", now);
  end_request(driving, Status::failed, now);
}

void Stepper::release_drives(GraphId graph, StateId kept) {
  for (const GraphId driven : world_.beneath(graph)) {
    Cursor& cursor = world_.cursor(driven);
    const StateId owner = cursor.drive.owner;
    if (!world_.drives(graph, driven)) continue;
    if (kept != StateId::none && definition_.contains(owner, kept)) continue;
    cursor.drive = {};
    cursor.stale = true;
  }
}

}  // namespace segue

#include "play/timing_pass.hpp"

#include <algorithm>

#include "play/mix_pass.hpp"

namespace segue {
namespace {

bool is_a_length(double seconds, const Loop& loop) {
  return seconds * (loop ? loop.length() : 1) >= shortest_length && std::isfinite(seconds);
}

/// Keeps the first timing that has a length, and whether all were exact.
void merge(Timing& first, const Timing& next) {
  const bool exact = first.exact && next.exact;
  if (first.length == 0) first = next;
  first.exact = exact;
}

}  // namespace

void Instance::construct() const {
  std::fill_n(memory, node.lanes > 0 ? node.size : node.children_at, std::byte{});
  if (node.hooked) new (memory) Hooks{};
  if (node.type->make_state != nullptr) node.type->make_state(state());
  for_each_child([](const Instance& inner) { inner.construct(); });
}

void TimingPass::set_own_rate(const Running& running) {
  const StateLogic& logic = definition_.logic(running.state);
  double rate = logic.speed;
  if (logic.speed_variable) {
    rate *= std::clamp(inputs_.block.value(*logic.speed_variable) * logic.speed_scale, 0.0, 1e12);
  }
  running.activity.seconds.set_rate(std::min(rate, max_rate) / ticks_per_second, now_);
}

void TimingPass::enter(const Running& running) {
  set_own_rate(running);
  for (const Node& node : definition_.logic(running.state).controllers) {
    Instance{node, running.memory + node.at}.construct();
  }
  drives_ = true;
  walk(running, true);
}

void TimingPass::run(const Running& running, bool drives) {
  drives_ = drives;
  walk(running, false);
}

void TimingPass::walk(const Running& running, bool entering) {
  state_ = running.state;
  timing_ = {};
  expected_end_ = {};
  enders_ = 0;
  unfinished_ = false;
  const Clock clock = running.clock(definition_);
  if (definition_.state(state_).is_built_in) {
    const double length = to_seconds(definition_.clip(running.activity.clip).length);
    if (is_a_length(length, {})) timing_ = {length, true, true, clock.playhead(length)};
  }
  for (const Node& node : definition_.logic(state_).controllers) {
    merge(timing_, visit({{node, running.memory + node.at}, clock, entering, false}));
  }
  changes_ = 0;
}

Timing TimingPass::visit(Frame frame) {
  Frame* const outer = std::exchange(frame_, &frame);
  const Instance& instance = frame.instance;
  const ControllerType& type = *instance.node.type;
  if (instance.node.hooked) instance.hooks().seconds = frame.clock.seconds;
  if (type.choose != nullptr) type.choose(instance.definition(), *this, instance.state());

  Timing found;
  if (instance.node.lanes > 0) found = visit_lanes(frame);
  if (type.timing != nullptr) {
    found = type.timing(instance.definition(), *this, instance.state());
  } else if (instance.node.lanes == 0) {
    for (std::uint32_t i = 0; i < instance.node.children.size(); ++i) {
      merge(found, timing(Child{i}, frame.clock));
    }
  }
  if (!is_a_length(found.length, frame.clock.loop)) {
    found = {.exact = found.exact};
  } else if (!found.playhead || !found.playhead->is_sound()) {
    found.playhead = frame.clock.playhead(found.length);
  }
  frame_ = outer;
  return found;
}

Timing TimingPass::visit_lanes(Frame& frame) {
  const Instance& parent = frame.instance;
  Fader lanes = parent.lanes();
  lanes.drop_faded(
      now_, [&](const Fade& lane) { effects_.retire(state_, parent.lane_child(lane), true); });
  Timing newest;
  for (const Fade& lane : lanes.fades()) {
    const bool is_newest = &lane == &lanes.newest();
    newest = visit({parent.lane_child(lane), parent.lane_clock(lane, frame.clock),
                    is_newest && frame.lane_started, frame.leaving || !is_newest});
  }
  return newest;
}

Timing TimingPass::timing(Child child, const Clock& clock) {
  if (frame_->instance.node.lanes > 0) return {};
  return visit({frame_->instance.child(child.index), clock, frame_->entering, frame_->leaving});
}

void TimingPass::play(Child child, double fade_seconds) {
  const Instance& parent = frame_->instance;
  Fader lanes = parent.lanes();
  if (parent.node.lanes == 0 || (lanes.size() > 0 && lanes.newest().id == child.index)) return;

  const auto id = static_cast<std::uint16_t>(child.index);
  const auto drop = [&](const Fade& lane) {
    effects_.retire(state_, parent.lane_child(lane), true);
  };
  if (lanes.size() > 0 && lanes.newest().start == now_) {
    // What started at this very instant was never seen, so the child just takes its place.
    drop(lanes.newest());
    lanes.newest().id = id;
  } else {
    if (lanes.size() > 0) effects_.retire(state_, parent.lane_child(lanes.newest()), false);
    const Time fade = lanes.size() > 0 ? to_time(std::min(fade_seconds, max_seconds)) : Time{};
    lanes.push({now_, fade, 0, id}, now_, drop);
  }
  parent.lane_start(lanes.newest()) = frame_->clock.seconds.at(now_);
  parent.lane_child(lanes.newest()).construct();
  frame_->lane_started = true;
}

double TimingPass::draw() {
  drew_ |= inputs_.forecasting;
  return effects_.draw(frame_->instance.node.place);
}

double TimingPass::draw(const DrawPlace& place, const Range& range) {
  if (!(range.min < range.max)) return range.min;
  guessed_ |= inputs_.forecasting;
  return range.min + (range.max - range.min) * effects_.draw(place);
}

void TimingPass::report(std::string_view code, std::string_view message) {
  effects_.report(state_, code, message);
}

void TimingPass::note_ender() {
  enders_ = (enders_ * 16'777'619 + frame_->instance.node.id * 2) | 1;
}

void TimingPass::drive(StateId target, const DriveHold& hold) {
  if (frame_->leaving || std::ranges::count(definition_.state(state_).drives, target) == 0) return;
  note_ender();
  if (!drives_) return;
  const double seconds = draw(frame_->instance.node.place, hold.seconds);
  effects_.drive(state_, target, std::min(seconds, max_seconds), hold.until_end, now_);
}

void TimingPass::ends_by_itself(double estimate) {
  if (frame_->leaving) return;
  note_ender();
  if (frame_->instance.node.hooked && frame_->instance.hooks().finished) return;
  unfinished_ = true;
  expected_end_ = std::max(expected_end_, frame_->clock.seconds.reaches(estimate, now_));
}

Outline TimingPass::outline(const Running& running, double length) {
  const StateLogic& logic = definition_.logic(running.state);
  const Clock clock = running.clock(definition_);
  Outline outline{.expected_end = expected_end_, .enders = enders_, .unfinished = unfinished_};
  if (logic.length) {
    if (is_a_length(length, clock.loop)) {
      outline.progress = {clock.playhead(length), never, Progress::Kind::length};
    }
  } else if (enders_ != 0) {
    outline.progress = {{}, now_, Progress::Kind::ending};
  } else if (timing_.length > 0) {
    outline.progress = {*timing_.playhead, never,
                        timing_.of_clips ? Progress::Kind::clip : Progress::Kind::length};
  }
  if (definition_.logic(graph_).needs_lead) {
    outline.lead = MixPass{inputs_, world_, graph_, now_, nullptr}.find_lead(running);
  }
  // Triggers run out, and other graphs move, without the game's doing.
  outline.guessed = guessed_ || drew_ || restless_ || unfinished_ || !timing_.exact ||
                    (logic.reads & (reads_trigger | reads_other_graph)) != 0;
  return outline;
}

}  // namespace segue

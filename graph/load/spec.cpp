#include "load/spec.hpp"

#include <segue/graph/load.hpp>

namespace segue {
namespace {

template <class T>
void describe_blend(Fields<T>& f) {
  f.optional("duration", &T::duration, "Seconds of blend; 0.2 by default").within(0, max_seconds);
  f.optional("curve", &T::curve, "How the blend's weight rises");
  f.optional("window", &T::window, "When it may start: [a, b] in phase, \"any\" or \"end\"")
      .within(0, 1);
}

template <class T>
void describe_transition(Fields<T>& f) {
  f.required("to", &T::to, "A state or group. Naming the source restarts it");
  describe_blend(f);
  f.optional("when", &T::when, "A condition, which binds the planner too");
  f.optional("waitFor", &T::wait_for,
             "A condition that the game will make true; a route waits for it");
  f.optional("estimate", &T::estimate, "Seconds that the planner expects waitFor to take");
  f.optional("auto", &T::automatic, "Starts by itself as soon as it may");
  f.optional("chance", &T::chance,
             "Its weight in a draw among automatic transitions that start together")
      .within(0, 1e12);
  f.optional("interrupt", &T::interrupt, "May start during a blend, and with auto during a route");
  f.optional("cost", &T::cost, "Seconds added when routes are compared").within(0, max_seconds);
  f.optional("except", &T::except, "States and groups that a group or \"*\" source leaves out");
  f.optional("self", &T::self, "A group or \"*\" source includes the target itself");
}

}  // namespace

void DefaultsSpec::describe(Fields<DefaultsSpec>& f) { describe_blend(f); }

void TransitionSpec::describe(Fields<TransitionSpec>& f) { describe_transition(f); }

void SharedTransitionSpec::describe(Fields<SharedTransitionSpec>& f) {
  f.required("from", &SharedTransitionSpec::from, "A state, a group, a list of those, or \"*\"");
  describe_transition(f);
}

void OnceSpec::describe(Fields<OnceSpec>& f) {
  f.optional("then", &OnceSpec::then, "Where to go at the end; by default, back");
}

void SpeedParamSpec::describe(Fields<SpeedParamSpec>& f) {
  f.required("param", &SpeedParamSpec::param, "A number variable");
  f.optional("scale", &SpeedParamSpec::scale, "The rate is speed × max(0, value × scale)");
}

void StateSpec::describe(Fields<StateSpec>& f) {
  using S = StateSpec;
  f.required("name", &S::name, "Unique within its group");
  f.optional("clip", &S::clip, "The clip that it plays");
  f.optional("clips", &S::clips, "Clips that play one after another");
  f.optional("order", &S::order, "How clips follow one another");
  f.optional("blend", &S::blend, "A blend controller, without its type").shape.inner[0].words = {
      "blend"};
  f.optional("controllers", &S::controllers, "Controllers that run together");
  f.optional("loop", &S::loop, "Repeats, rather than holding the last frame");
  f.optional("length", &S::length, "Seconds that it lasts; [min, max] draws on each entry")
      .within(0, max_seconds);
  f.optional("startPhase", &S::start_phase, "Where it starts, from 0 to 1, or \"random\"")
      .within(0, 1);
  f.optional("speed", &S::speed, "The rate of its clips and length")
      .within(0, max_rate, "animator-speed-invalid");
  f.optional("speedParam", &S::speed_param, "Ties its rate to a variable");
  f.optional("loopStart", &S::loop_start, "The phase that a looping clip goes back to")
      .within(0, 1, "animator-loop-range-invalid");
  f.optional("loopEnd", &S::loop_end, "The phase at which a looping clip wraps")
      .within(0, 1, "animator-loop-range-invalid");
  f.optional("once", &S::once, "Plays once, then hands over by itself");
  f.optional("sync", &S::sync, "Takes its starting phase from the state left");
  f.optional("inertial", &S::inertial, "Plays alone at once, while the pose's offset decays");
  f.optional("enterAt", &S::enter_at, "A transition into it starts only on one of these events");
  f.optional("rootMotion", &S::root_motion,
             "Pins the root joint, whose travel becomes the character's");
  f.optional("rootYaw", &S::root_yaw, "With rootMotion, the root's heading too");
  f.optional("through", &S::through, "False: routes may start or end here, but not pass through");
  f.optional("final", &S::final, "It is meant to have no way out");
  f.optional("states", &S::states, "Makes it a group of these states");
  f.optional("include", &S::include, "Makes it a group of another graph file's states");
  f.optional("start", &S::start,
             "Where a transition to the group leads; by default its first state");
  f.optional("transitions", &S::transitions, "Its exits; a group's apply to every state inside");
}

void EventSpec::describe(Fields<EventSpec>& f) {
  f.required("name", &EventSpec::name, "What the game hears");
  f.required("at", &EventSpec::at, "Its phase, from 0 to 1").within(0, 1, "animator-event-invalid");
  f.optional("until", &EventSpec::until, "Makes it a span that ends at this phase")
      .within(0, 1, "animator-event-invalid");
}

void ClipSpec::describe(Fields<ClipSpec>& f) {
  f.optional("duration", &ClipSpec::duration, "Seconds, for a clip that the game plays itself")
      .within(0, max_seconds);
  f.optional("events", &ClipSpec::events, "Named instants and spans");
}

void ParallelSpec::describe(Fields<ParallelSpec>& f) {
  using P = ParallelSpec;
  f.optional("name", &P::name,
             "What its states' names begin with; by default the graph's own name");
  f.required("file", &P::file, "Its graph file");
  f.optional("mode", &P::mode, "How its layer is laid over those below");
  f.optional("rate", &P::rate, "Scales the layer's movement from rest").within(0, 1);
  f.optional("weight", &P::weight, "How far the layer is mixed over those below");
  f.optional("mask", &P::mask,
             "Joints, or joints with weights; each stands for its descendants too")
      .within(0, 1);
  f.optional("joints", &P::joints, "Modes for single joints");
  f.optional("morphs", &P::morphs, "Modes for single morphs");
  f.optional("reference", &P::reference, "What add measures movement from");
}

void FileSpec::describe(Fields<FileSpec>& f) {
  using F = FileSpec;
  f.optional("$schema", &F::schema, "A JSON Schema for text editors; segue ignores it");
  f.optional("version", &F::version, "Of the file format: 1");
  f.optional("name", &F::name, "By default the file's name up to the first dot");
  f.optional("assets", &F::assets, "Files of clips; the first skeleton is the character's");
  f.optional("root", &F::root,
             "The joint for root motion; by default the topmost that a clip moves");
  f.optional("clips", &F::clips,
             "Additions to imported clips, and clips that the game plays itself");
  f.optional("variables", &F::variables, "Each with its first value, which gives its type");
  f.optional("triggers", &F::triggers, "Each with the seconds that it stays set if nothing uses it")
      .within(0, max_seconds);
  f.optional("defaults", &F::defaults, "For the transitions in this file");
  f.optional("start", &F::start, "By default the first state");
  f.optional("graphs", &F::graphs, "Graphs that run beside this one, each on its own layer");
  f.required("states", &F::states, "Its states and groups");
  f.optional("transitions", &F::transitions, "Transitions that name their sources");
}

Shape graph_file_shape() { return shape_of<FileSpec>(); }

}  // namespace segue

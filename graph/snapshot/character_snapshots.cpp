// The facade's members for snapshots and hot reload.

#include "run/recorder.hpp"
#include "snapshot/stored.hpp"

namespace segue {

struct Snapshot::Contents {
  std::optional<Graph> graph;  ///< Empty until something is saved.
  Saved saved;
  std::vector<Event> pending;
};

Snapshot::Snapshot() : contents_{std::make_unique<Contents>()} {}
Snapshot::Snapshot(const Snapshot& other)
    : contents_{std::make_unique<Contents>(*other.contents_)} {}
Snapshot::~Snapshot() = default;

Snapshot& Snapshot::operator=(const Snapshot& other) {
  if (this != &other) *contents_ = *other.contents_;
  return *this;
}

namespace {

/// FNV-1a over values that have no padding.
struct Hasher {
  std::uint64_t hash = hash_text("");

  void add_bytes(const void* bytes, std::size_t size) {
    hash = hash_text({static_cast<const char*>(bytes), size}, hash);
  }
  void add(const auto&... values) { (add_bytes(&values, sizeof values), ...); }
  void add_activation(const Definition& definition, const Running& running) {
    add(running.state, running.started, running.activity);
    for (const Node& node : definition.logic(running.state).controllers) {
      add_controller({node, running.memory + node.at});
    }
  }
  void add_controller(const Instance& instance) {
    add_bytes(instance.memory, instance.node.children_at);
    for (const Fade& lane : instance.lanes().fades()) add(lane, instance.lane_start(lane));
    instance.for_each_child([&](const Instance& child) { add_controller(child); });
  }
};

/// Makes an event's ids those of another graph.
void rebind(Event& event, const Definition& from, const Definition& to) {
  const auto graph = to.graph_ids.find(from.machine(event.graph).name);
  const bool is_lost = event.graph != GraphId::root && graph == to.graph_ids.end();
  // Without a name, it would pass for the end of the root's own request.
  if (is_lost && event.kind == Event::Kind::request_ended) {
    event.name = event.state == StateId::none ? from.machine(event.graph).name
                                              : from.state(event.state).name;
  }
  for (StateId* state : {&event.state, &event.from}) {
    if (*state == StateId::none) continue;
    const auto found = to.state_ids.find(from.state(*state).name);
    *state = found == to.state_ids.end() ? StateId::none : found->second;
  }
  event.graph = is_lost || event.graph == GraphId::root ? GraphId::root : graph->second;
  event.transition = TransitionId::none;
}

/// The graphs that carry over end their own requests, but those that `edited` lacks never would.
void fail_requests_of_lost_graphs(Runtime& old, const Definition& edited) {
  for (const GraphId graph : old.block.world().graphs) {
    const Request& request = old.cursor(graph).request;
    const std::string& name = old.definition().machine(graph).name;
    if (graph == GraphId::root || !request.pending() || edited.graph_ids.contains(name)) continue;
    old.pending.push_back({.kind = Event::Kind::request_ended,
                           .status = Status::failed,
                           .graph = graph,
                           .time = old.header.now,
                           .state = request.target});
  }
}

}  // namespace

void Character::save(Snapshot& snapshot) const {
  Snapshot::Contents& contents = *snapshot.contents_;
  if (!contents.graph || &contents.graph->definition() != &runtime_->definition()) {
    contents.graph = graph();
  }
  save_into(*runtime_, contents.saved);
  contents.pending.assign(runtime_->pending.begin(), runtime_->pending.end());
  // They may point into graphs that only the character keeps alive.
  if (!runtime_->former_graphs.empty()) contents.pending.clear();
}

Result<void> Character::restore(const Snapshot& snapshot) {
  const Snapshot::Contents& contents = *snapshot.contents_;
  if (!contents.graph) {
    return failure("", "empty-snapshot", "nothing has been saved in the snapshot");
  }
  record_gap(*runtime_, "restore");
  if (&contents.graph->definition() == &runtime_->definition()) {
    load_from(*runtime_, contents.saved);
    runtime_->pending.assign(contents.pending.begin(), contents.pending.end());
    return {};
  }
  Runtime then{*contents.graph, runtime_->game, runtime_->memory()};
  load_from(then, contents.saved);
  runtime_->pending.clear();
  take_up(*runtime_, contents.saved, then.outset());
  return {};
}

std::string Character::serialize() const {
  Stored stored{.outset = runtime_->outset()};
  save_into(*runtime_, stored.saved);
  return write_snapshot(runtime_->definition(), std::move(stored));
}

Result<void> Character::deserialize(std::string_view bytes) {
  Result<Stored> stored = read_snapshot(runtime_->definition(), bytes);
  if (!stored) return tl::make_unexpected(std::move(stored.error()));
  record_gap(*runtime_, "deserialize");
  runtime_->pending.clear();
  take_up(*runtime_, std::move(stored->saved), stored->outset);
  return {};
}

Result<void> Character::reload(Graph graph) {
  Runtime& old = *runtime_;
  Saved saved;
  save_into(old, saved);
  const Outset outset = old.outset();
  std::unique_ptr<Runtime, Release> fresh{Runtime::make(std::move(graph), old.game, old.memory())};

  if (!has_same_layout(fresh->definition(), outset)) {
    record_gap(old, "reload");
    fail_requests_of_lost_graphs(old, fresh->definition());
    old.wind_up(false);
    for (auto* events : {&old.pending, &old.published}) {
      for (Event& event : *events) rebind(event, old.definition(), fresh->definition());
    }
  }
  fresh->pending.swap(old.pending);
  fresh->published.swap(old.published);
  fresh->root_delta = old.root_delta;
  static_cast<Attachments&>(*fresh) = std::move(static_cast<Attachments&>(old));
  fresh->former_graphs.push_back(old.graph);
  take_up(*fresh, std::move(saved), outset);
  runtime_ = std::move(fresh);
  return {};
}

std::uint64_t Character::hash() const {
  const Definition& definition = runtime_->definition();
  const Block& block = runtime_->block;
  Hasher hasher;
  hasher.add(runtime_->header.now, runtime_->header.speed, runtime_->header.seed);
  // The variables, triggers and draws come first in the block.
  hasher.add_bytes(block.bytes().data(), definition.machine_logic.front().route_at);
  for (const GraphId graph : block.world().graphs) {
    const Cursor& cursor = runtime_->cursor(graph);
    const Request& request = cursor.request;
    hasher.add(cursor.resting, cursor.length, cursor.failed, cursor.outline.progress.ends,
               cursor.drive.owner, cursor.drive.hold, request.target, request.status,
               request.may_cut);
    for (const TransitionId hop : block.world().route(graph)) hasher.add(hop);
    for (const Fade& fade : block.fader(graph).fades()) {
      hasher.add(fade);
      hasher.add_activation(definition, block.running(graph, fade));
    }
    for (const StateId group : definition.logic(cursor.state).running_groups) {
      hasher.add_activation(definition, block.running(group));
    }
  }
  for (const RunningMotion& running : runtime_->motions.list) hasher.add(running.clock);
  return hasher.hash;
}

}  // namespace segue

#include <charconv>

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

#include "load/loading.hpp"
#include "play/activity.hpp"

namespace segue {
namespace {

/// Sizes stop here, far past the block's limit.
constexpr std::size_t too_large = std::size_t{1} << 30;

std::size_t aligned(std::size_t size) { return (std::min(size, too_large) + 7) / 8 * 8; }

const Json* step_into(const Json& json, std::string_view part) {
  if (json.kind != Json::Kind::array) return json.find(part);
  std::size_t i = json.items.size();
  std::from_chars(part.data(), part.data() + part.size(), i);
  return i < json.items.size() ? &json.items[i] : nullptr;
}

/// Reads one controller, and is what its `prepare` sees of the loader.
class Linker final : public Setup {
 public:
  Linker(Loading& loading, StateId state, const Json& json, std::uint64_t place, int depth)
      : loading_{loading},
        state_{loading.definition.states[index(state)]},
        logic_{loading.definition.state_logic[index(state)]},
        state_id_{state},
        site_{loading.states[index(state)].site},
        json_{json},
        place_{place},
        depth_{depth} {
    if (state_.is_group) site_.group = state;
  }

  std::optional<Node> run() {
    if (json_.kind == Json::Kind::string) {
      Json clip = json_;
      clip.key = "clip";
      const Json type{.kind = Json::Kind::string, .text = "clip", .key = "type", .at = json_.at};
      const Json object{.kind = Json::Kind::object, .items = {type, clip}, .at = json_.at};
      return Linker{loading_, state_id_, object, place_, depth_}.run();
    }
    if (depth_ > max_controller_depth) {
      loading_.problems.limit(
          site_.at(json_.at),
          fmt::format("controllers are nested more than {} deep", max_controller_depth));
      return std::nullopt;
    }
    node_.type = find_type();
    if (node_.type == nullptr) return std::nullopt;

    const std::size_t problems = loading_.problems.count();
    node_.id = loading_.nodes++;
    node_.definition = node_.type->make();
    ValueReader{
        loading_.fields, loading_.report_in(*site_.file),
        [this](Shape::Kind kind, void* value, const Json& json) { link(kind, value, json); }}
        .read_object(node_.type->shape, node_.definition.get(), json_, "type");
    if (!is_whole_ || loading_.problems.count() > problems) return std::nullopt;
    if (node_.type->prepare != nullptr) node_.type->prepare(node_.definition.get(), *this);
    lay_out_node();
    return std::move(node_);
  }

 private:
  const ControllerType* find_type() {
    const Json* name = json_.find("type");
    if (name == nullptr || name->kind != Json::Kind::string) {
      error("type", "missing-key", "a controller needs a \"type\", as a string");
      return nullptr;
    }
    const std::vector<ControllerType>& types = loading_.definition.registry.controllers;
    const auto type = std::ranges::find(types, name->text, &ControllerType::name);
    if (type != types.end()) return &*type;
    Suggestion suggestion{name->text};
    for (const ControllerType& known : types) suggestion.consider(known.name);
    const std::string advice = suggestion.text();
    error("type", "unknown-controller",
          fmt::format("no controller \"{}\"{}", name->text,
                      advice.empty() ? "; is its plugin loaded?" : advice));
    return nullptr;
  }

  void link(Shape::Kind kind, void* value, const Json& json) {
    if (kind == Shape::Kind::child) return link_child(*static_cast<Child*>(value), json);
    if (kind == Shape::Kind::expression) {
      static_cast<Expression*>(value)->id = link_expression(json, ValueType::number);
    } else if (kind == Shape::Kind::condition) {
      static_cast<Condition*>(value)->id = link_expression(json, ValueType::boolean);
    } else if (kind == Shape::Kind::clip) {
      const ClipId clip = found(loading_.find_clip(site_, {json.text, json.at}));
      state_.clips.push_back(*static_cast<ClipId*>(value) = clip);
    } else if (kind == Shape::Kind::input) {
      const VariableId id = static_cast<Input*>(value)->id =
          found(loading_.find_variable(site_, {json.text, json.at}));
      logic_.reads |=
          reads_of(id) | (is_whole_ && type(id) == ValueType::trigger ? reads_trigger : 0);
    } else {
      const VariableId id = static_cast<Output*>(value)->id =
          found(loading_.find_variable(site_, {json.text, json.at}));
      loading_.definition.written |= reads_of(id);
    }
  }

  template <class Id>
  Id found(const std::optional<Id>& id) {
    is_whole_ &= id.has_value();
    return id.value_or(Id{});
  }

  ExpressionId link_expression(const Json& json, ValueType type) {
    const ExpressionId id = loading_.expression(site_, &json, type);
    is_whole_ &= id != ExpressionId::none;
    if (id != ExpressionId::none) logic_.reads |= loading_.definition.program(id).reads;
    return id;
  }

  void link_child(Child& child, const Json& json) {
    child.index = static_cast<std::uint32_t>(node_.children.size());
    const std::uint64_t place = hash_text(std::to_string(child.index) + '/', place_);
    const std::size_t first_running = state_.running.size();
    std::optional<Node> node = Linker{loading_, state_id_, json, place, depth_ + 1}.run();
    running_of_child_.emplace_back(first_running, state_.running.size());
    is_whole_ &= node.has_value();
    if (node) node_.children.push_back(std::move(*node));
  }

  void lay_out_node() {
    const ControllerType& type = *node_.type;
    if (type.draws) node_.place = loading_.draw_place(place_);
    node_.hooked = type.enter != nullptr || type.update != nullptr || type.wake != nullptr ||
                   type.leave != nullptr || type.exit != nullptr;
    node_.any_hooked = node_.hooked;
    node_.state_at = node_.hooked ? sizeof(Hooks) : 0;
    node_.cells_at = node_.state_at + aligned(type.state_size);
    node_.children_at = aligned(node_.cells_at + node_.cells * sizeof(double));
    std::size_t together = 0;
    for (Node& child : node_.children) {
      node_.any_hooked |= child.any_hooked;
      node_.lane_size = std::max(node_.lane_size, sizeof(double) + child.size);
      child.at = std::exchange(together, together + child.size);
    }
    node_.size =
        aligned(node_.children_at +
                (node_.lanes > 0 ? node_.lanes * (sizeof(Fade) + node_.lane_size) : together));
    loading_.definition.fingerprint =
        hash_text(fmt::format("{} {} {} {} {} {}", type.name, type.state_size, node_.cells,
                              node_.lanes, node_.hooked, type.draws),
                  loading_.definition.fingerprint);
  }

  /// The value that `path` leads to, or the last one on the way that exists.
  [[nodiscard]] const Json& field(std::string_view path) const {
    const Json* json = &json_;
    while (!path.empty()) {
      const std::size_t slash =
          json->find(path) != nullptr ? path.size() : std::min(path.find('/'), path.size());
      const Json* next = step_into(*json, path.substr(0, slash));
      if (next == nullptr) break;
      json = next;
      path.remove_prefix(std::min(slash + 1, path.size()));
    }
    return *json;
  }

  void error(std::string_view path, std::string code, std::string message) override {
    if (loading_.problems.stopped()) return;
    loading_.problems.error(site_.at(field(path).at), std::move(code), std::move(message));
  }

  [[nodiscard]] const Clip& clip(ClipId id) const override { return loading_.definition.clip(id); }
  [[nodiscard]] ValueType type(VariableId id) const override {
    return loading_.definition.variables[index(id)].type;
  }
  [[nodiscard]] double intern(std::string_view text) override { return loading_.intern(text); }
  [[nodiscard]] bool is_stateless(Child child) const override {
    const Node& node = node_.children[child.index];
    return node.size == 0 && node.children.empty() && node.type->choose == nullptr &&
           !node.type->draws;
  }
  [[nodiscard]] bool state_loops() const override { return static_cast<bool>(state_.loop); }
  [[nodiscard]] double state_speed() const override { return logic_.speed; }
  void reserve_cells(std::size_t count) override { node_.cells = std::min(count, too_large); }

  void children_take_turns(bool fades) override {
    node_.lanes = fades ? fading_lanes : 1;
    if (node_.children.size() > UINT16_MAX) {
      error("", "limit", "a controller has more than 65535 children");
    }
  }

  void runs(ClipId clip, bool repeats) override {
    state_.running.push_back({clip, index(clip), repeats ? state_.loop : Loop{}});
  }

  void loops(Child child, const Loop& range) override {
    const auto [first, end] = running_of_child_.at(child.index);
    for (RunningClip& running : std::span{state_.running}.subspan(first, end - first)) {
      // A range given further in holds.
      if (running.loop && running.loop == state_.loop) running.loop = range;
    }
  }

  [[nodiscard]] StateId find_target(std::string_view graph_field,
                                    std::string_view target_field) override {
    const Json& name = field(graph_field);
    const Result<GraphId> graph = loading_.scope(site_).find_graph(name.text);
    if (!graph) {
      if (!loading_.lacks_graphs) loading_.problems.error(site_.at(name.at), graph.error());
      return StateId::none;
    }
    if (*graph <= site_.graph || *graph >= loading_.definition.machine(site_.graph).end) {
      error(graph_field, "other-graph",
            fmt::format("\"{}\" is not among this graph's \"graphs\", or theirs", name.text));
      return StateId::none;
    }
    const Json& target = field(target_field);
    const std::optional<StateId> id =
        loading_.find_state({site_.file, *graph}, {target.text, target.at});
    if (id) state_.drives.push_back(*id);
    return id.value_or(StateId::none);
  }

  Loading& loading_;
  State& state_;
  StateLogic& logic_;
  StateId state_id_;
  Site site_;
  const Json& json_;
  std::uint64_t place_;
  int depth_;
  Node node_;
  std::vector<std::pair<std::size_t, std::size_t>> running_of_child_;  ///< In `State::running`.
  bool is_whole_ = true;  ///< Every name in it was found.
};

}  // namespace

std::optional<Node> link_controller(Loading& loading, StateId state, const Json& json) {
  const std::size_t position = loading.definition.logic(state).controllers.size();
  const std::uint64_t place =
      hash_text(fmt::format("{}#{}/", loading.definition.state(state).name, position));
  return Linker{loading, state, json, place, 1}.run();
}

}  // namespace segue

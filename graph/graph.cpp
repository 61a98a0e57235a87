#include <segue/graph/graph.hpp>

#include "definition.hpp"
#include "run/block.hpp"

namespace segue {

std::span<const Machine> Graph::machines() const { return definition_->machines; }
std::span<const State> Graph::states() const { return definition_->states; }
std::span<const Transition> Graph::transitions() const { return definition_->transitions; }
std::span<const Variable> Graph::variables() const { return definition_->variables; }
std::span<const Clip> Graph::clips() const { return definition_->clips; }
std::span<const Mention> Graph::mentions() const { return definition_->mentions; }
std::span<const std::filesystem::path> Graph::files() const { return definition_->files; }

Result<StateId> Graph::find_state(std::string_view name) const {
  return Scope{*definition_}.find_state(name);
}

Result<GraphId> Graph::find_graph(std::string_view name) const {
  return Scope{*definition_}.find_graph(name);
}

Result<VariableId> Graph::find_variable(std::string_view name) const {
  return Scope{*definition_}.find_variable(name);
}

Result<ClipId> Graph::find_clip(std::string_view name) const {
  return Scope{*definition_}.find_clip(name);
}

std::string_view Graph::local_name(StateId id) const {
  return std::string_view{state(id).name}.substr(machine(state(id).graph).prefix.size());
}

bool Graph::contains(StateId group, StateId inner) const {
  return definition_->contains(group, inner);
}

Window Graph::window(StateId from, TransitionId exit) const {
  return definition_->window(from, exit);
}

std::string_view Graph::text(ExpressionId id) const {
  return id == ExpressionId::none ? std::string_view{} : definition_->program(id).text;
}

std::vector<std::string_view> Graph::texts() const {
  std::vector<std::string_view> texts;
  for (const auto& [value, text] : definition_->texts) texts.emplace_back(text);
  std::ranges::sort(texts);
  return texts;
}

bool Graph::leads_to(StateId from, StateId target) const {
  if (contains(target, from)) return true;
  if (state(from).graph != state(target).graph) return false;
  std::vector<Cost> spare;
  const std::span<const Cost> table =
      definition_->logic(state(from).graph)
          .tables->to(definition_->local(state(target).start), spare);
  return table[definition_->logic(state(from).start).first_vertex] != no_way;
}

std::size_t Graph::block_bytes() const { return sizeof(Header) + definition_->block_size; }

}  // namespace segue

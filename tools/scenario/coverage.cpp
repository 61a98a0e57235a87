#include <segue/scenario/coverage.hpp>

#include <algorithm>

#include <segue/scenario/names.hpp>
#include <segue/scenario/stage.hpp>

namespace segue::scenario {

std::vector<Coverage::Item> Coverage::items() const {
  std::vector<Item> items;
  items.reserve(items_.size());
  for (const auto& [key, item] : items_) items.push_back(item);
  return items;
}

void Coverage::started(const Stage& stage) { finished(stage); }

void Coverage::event(const Stage& stage, const Event& event) {
  follow(stage.graph());
  Item* item = nullptr;
  if (event.kind == Event::Kind::entered) item = of_state_[index(event.state)];
  if (event.kind == Event::Kind::transition && event.transition != TransitionId::none) {
    item = of_transition_[index(event.transition)];
  }
  if (item != nullptr) item->reached = true;
}

void Coverage::finished(const Stage& stage) {
  follow(stage.graph());
  for (std::size_t i = 0; i < stage.graph().machines().size(); ++i) {
    Item* current = of_state_[index(stage.character().current(id_at<GraphId>(i)))];
    if (current != nullptr) current->reached = true;
  }
}

void Coverage::follow(const Graph& graph) {
  if (graph_ && &graph_->definition() == &graph.definition()) return;
  graph_ = graph;
  const auto item_at = [&](const Source& source, bool is_state, std::string name) {
    const std::string file = graph.files()[source.file].string();
    const Key key{file, source.at.line, source.at.column, !is_state};
    return &items_.try_emplace(key, Item{file, source.at, is_state, std::move(name)}).first->second;
  };
  of_state_.assign(graph.states().size(), nullptr);
  of_transition_.assign(graph.transitions().size(), nullptr);
  for (std::size_t i = 0; i < of_state_.size(); ++i) {
    const State& state = graph.states()[i];
    if (state.is_group || state.is_built_in) continue;
    of_state_[i] = item_at(state.source, true, state.name);
    for (const TransitionId exit : state.exits) {
      Item*& item = of_transition_[index(exit)];
      if (item != nullptr) continue;
      item = item_at(graph.transition(exit).source, false, transition_name(graph, exit));
    }
  }
}

}  // namespace segue::scenario

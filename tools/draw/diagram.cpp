#include "diagram.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "boxes.hpp"
#include "wording.hpp"

namespace segue::draw {
namespace {

/// A transition from more boxes than this is a badge, as one from "*" is.
constexpr std::size_t widest_fan = 4;
/// More one-way lines than this into one box become badges on the boxes that they leave.
constexpr std::size_t most_returns = 5;

void merge(Way& into, const Way& way) {
  if (into.transitions.back() != way.transitions.front()) {
    into.transitions.push_back(way.transitions.front());
  }
  into.from = std::min(into.from, way.from);
  into.until = std::max(into.until, way.until);
  into.on_route = into.on_route || way.on_route;
}

void add_caption(std::vector<Caption>& captions, std::string text, const Way& way) {
  if (text.empty()) return;
  // Only the first few are shown, so the others need not be told apart.
  const auto first = std::span{captions}.first(std::min(captions.size(), most_captions + 1));
  const auto same = std::ranges::find_if(first, [&](const Caption& caption) {
    return caption.text == text && caption.way.kind == way.kind;
  });
  if (same != first.end()) return merge(same->way, way);
  captions.push_back({std::move(text), way});
}

/// Turns transitions into lines between sibling boxes, and into badges.
class Linker {
 public:
  Linker(const Graph& graph, const Options& options)
      : graph_{graph}, options_{options}, boxes_{make_boxes(graph, options)} {
    leavers_.resize(graph.transitions().size());
    for (std::size_t i = 0; const State& state : graph.states()) {
      for (const TransitionId exit : state.exits) leavers_[index(exit)].insert(id_at<StateId>(i));
      ++i;
    }
  }

  Diagram link() && {
    for (std::size_t i = 0; i < leavers_.size(); ++i) add_transition(id_at<TransitionId>(i));
    for (const auto& [from, to] : linked_) one_ways_into_[to] += is_one_way(from, to) ? 1 : 0;
    for (const Exit& exit : exits_) add_link(exit);
    for (const Link& link : links_) add_captions(link);
    add_drives();
    return {std::move(boxes_.nodes), std::move(lines_)};
  }

 private:
  /// A transition from one box to another, at any depth.
  struct Exit {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string detail;
    Way way;
  };

  /// One transition's part in a line.
  struct Link {
    std::size_t line = 0;
    bool forward = true;
    std::string inner_target;  ///< Where it leads inside the box that the line ends at.
    std::string detail;
    Way way;
  };

  Node& node(std::size_t at) { return boxes_.nodes[at]; }
  [[nodiscard]] std::size_t node_of(StateId id) const { return boxes_.node_of[index(id)]; }

  [[nodiscard]] Way way_of(TransitionId id, StateId from, StateId until) const {
    Way way{kind_of(graph_.transition(id)), {id}, from, until};
    way.on_route = options_.route && std::ranges::any_of(options_.route->hops, [&](const Hop& hop) {
                     return hop.transition == id && hop.from >= from && hop.from < until;
                   });
    return way;
  }

  /// `except …`, naming the states in a way's range that its transition does not leave.
  [[nodiscard]] std::string exceptions(const Way& way) const {
    const TransitionId id = way.transitions.front();
    std::vector<StateId> left_out;
    for (std::uint32_t i = index(way.from); i < index(way.until); ++i) {
      const State& state = graph_.states()[i];
      const bool is_target = state.start == graph_.transition(id).to;
      if (is_target && id_at<StateId>(i) != way.from) i = index(state.end) - 1;
      if (is_target || state.is_group || state.is_built_in) continue;
      if (!leavers_[index(id)].contains(id_at<StateId>(i))) left_out.push_back(id_at<StateId>(i));
    }
    return left_out.empty() ? "" : "except " + list_states(graph_, left_out);
  }

  /// The group that includes the file in which `transition` is written, or none.
  [[nodiscard]] StateId including_group(const Transition& transition, StateId leaver) const {
    const auto is_in_file = [&](StateId id) {
      return graph_.state(id).source.file == transition.source.file;
    };
    for (StateId id = leaver; id != StateId::none; id = graph_.state(id).parent) {
      const StateId parent = graph_.state(id).parent;
      if (is_in_file(id) && parent != StateId::none && !is_in_file(parent)) return parent;
    }
    return StateId::none;
  }

  void add_transition(TransitionId id) {
    const Transition& transition = graph_.transition(id);
    const std::set<StateId>& leavers = leavers_[index(id)];
    if (leavers.empty() || (transition.to != StateId::none && node_of(transition.to) == 0)) return;
    if (!transition.from_any && transition.sources.size() <= widest_fan) {
      for (const StateId source : transition.sources) add_exit(id, source);
      return;
    }
    const Machine& machine = graph_.machine(graph_.state(transition.to).graph);
    const StateId group = including_group(transition, *leavers.begin());
    const Way way = group == StateId::none ? way_of(id, machine.first_state, machine.end_state)
                                           : way_of(id, group, graph_.state(group).end);
    const std::string any =
        group == StateId::none ? "* any state" : "* in " + own_name(graph_, group);
    const std::string detail = transition_detail(graph_, transition);
    add_caption(node(node_of(transition.to)).badges,
                transition.from_any
                    ? join_parts({any, detail, exceptions(way)})
                    : join_parts({"from " + count_of(leavers.size(), "state"), detail}),
                way);
  }

  void add_exit(TransitionId id, StateId source) {
    const std::size_t from = node_of(source);
    if (from == 0) return;
    const Transition& transition = graph_.transition(id);
    const Way way = way_of(id, source, graph_.state(source).end);
    const std::string detail = join_parts({transition_detail(graph_, transition), exceptions(way)});
    const std::size_t to = transition.to == StateId::none ? from : node_of(transition.to);
    if (from == to && node(from).shape == Node::Shape::folded) return;

    if (from == to) {
      const char* verb = transition.to == StateId::none ? "goes back" : "restarts";
      add_caption(node(from).badges, join_parts({verb, detail}), way);
    } else if (graph_.contains(source, transition.to)) {
      add_caption(node(to).badges, join_parts({"* in " + node(from).title, detail}), way);
    } else {
      linked_.insert(siblings(from, to));
      exits_.push_back({from, to, detail, way});
    }
  }

  /// The boxes round `from` and `to`, or those themselves, that are siblings.
  std::pair<std::size_t, std::size_t> siblings(std::size_t from, std::size_t to) {
    while (node(from).parent != node(to).parent) {
      std::size_t& deeper = node(from).parent > node(to).parent ? from : to;
      deeper = node(deeper).parent;
    }
    return {from, to};
  }

  /// Puts `way` on the line from one sibling to another, and says where it went.
  Link join(std::size_t from, std::size_t to, const Way& way) {
    const auto [entry, is_new] = line_between_.try_emplace(std::minmax(from, to), lines_.size());
    if (is_new) {
      node(node(from).parent).lines.push_back(lines_.size());
      lines_.push_back({from, to});
    }
    Line& line = lines_[entry->second];
    std::optional<Way>& arrow = line.first == from ? line.forward : line.backward;
    if (!arrow) arrow = way;
    if (!way.transitions.empty()) merge(*arrow, way);
    return {entry->second, line.first == from, {}, {}, way};
  }

  [[nodiscard]] bool is_one_way(std::size_t from, std::size_t to) const {
    return !linked_.contains({to, from});
  }

  void add_link(const Exit& exit) {
    const auto& [from, to, detail, way] = exit;
    const auto [outer_from, outer_to] = siblings(from, to);
    const bool has_line =
        !is_one_way(outer_from, outer_to) || one_ways_into_[outer_to] <= most_returns;
    Link link = has_line ? join(outer_from, outer_to, way) : Link{};
    const StateId target = graph_.transition(way.transitions.front()).to;
    const bool to_start = graph_.state(node(outer_to).state).start == target;
    if (outer_from != from || !has_line) {
      // No line starts at this box, so it says itself where it leads.
      const std::string name =
          to_start ? node(outer_to).title : std::string{graph_.local_name(target)};
      add_caption(node(from).badges, join_parts({"to " + name, detail}), way);
    } else if (node(from).state == way.from) {
      if (!to_start) link.inner_target = own_name(graph_, target);
      link.detail = detail;
      links_.push_back(std::move(link));
    }
  }

  void add_captions(const Link& link) {
    Line& line = lines_[link.line];
    const Way& arrow = link.forward ? *line.forward : *line.backward;
    const std::string_view kind = link.way.kind == arrow.kind ? "" : kind_name(link.way.kind);
    const std::string detail = join_parts({std::string{kind}, link.detail});
    std::string target = link.inner_target;
    if (target.empty() && !detail.empty() && line.forward && line.backward) {
      target = node(link.forward ? line.last : line.first).title;
    }
    add_caption(line.captions, join_parts({target.empty() ? "" : "→ " + target, detail}), link.way);
  }

  void add_drives() {
    const Way way{Kind::drives};
    std::map<std::size_t, std::vector<StateId>> drivers;
    for (std::size_t i = 0; i < graph_.states().size(); ++i) {
      for (const StateId target : graph_.states()[i].drives) {
        if (boxes_.node_of[i] == 0 || node_of(target) == 0) continue;
        const auto [driver, driven] = siblings(boxes_.node_of[i], node_of(target));
        join(driver, driven, way);
        drivers[node_of(target)].push_back(id_at<StateId>(i));
      }
    }
    for (const auto& [target, states] : drivers) {
      add_caption(node(target).badges, "for " + list_states(graph_, states), way);
    }
  }

  const Graph& graph_;
  const Options& options_;
  Boxes boxes_;
  std::vector<std::set<StateId>> leavers_;  ///< For each transition, the states it is an exit of.
  std::vector<Line> lines_;
  std::vector<Exit> exits_;
  std::set<std::pair<std::size_t, std::size_t>> linked_;  ///< Siblings, from and to.
  std::map<std::size_t, std::size_t> one_ways_into_;
  std::vector<Link> links_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> line_between_;
};

}  // namespace

Diagram make_diagram(const Graph& graph, const Options& options) {
  return Linker{graph, options}.link();
}

}  // namespace segue::draw

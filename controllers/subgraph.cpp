#include <segue/controllers/built_in.hpp>

namespace segue {
namespace {

enum class Until : std::uint8_t { end };
constexpr auto words_of(Until /*type*/) { return std::array{"end"}; }

struct Subgraph {
  std::string graph;
  std::string target;
  std::variant<Range, Until> hold;
  StateId state{};

  static void describe(Fields<Subgraph>& f) {
    f.required("graph", &Subgraph::graph, "One of the graphs that run beside this one");
    f.required("target", &Subgraph::target, "The state to request of it");
    f.optional("hold", &Subgraph::hold,
               "Seconds to stay once it arrives, or \"end\" for until its clip ends")
        .within(0, max_seconds);
  }

  void prepare(Setup& setup) { state = setup.find_target("graph", "target"); }

  void choose(Query& query) const {
    const Range* seconds = std::get_if<Range>(&hold);
    query.drive(state, seconds != nullptr ? DriveHold{*seconds} : DriveHold{.until_end = true});
  }
};

}  // namespace

void add_subgraph_controller(Registry& registry) {
  registry.add<Subgraph>("subgraph", "Drives a parallel graph to a target");
}

}  // namespace segue

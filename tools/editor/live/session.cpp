#include "live/session.hpp"

#include <fmt/core.h>

#include <segue/check/check.hpp>
#include <segue/graph/schema.hpp>

#include "live/places.hpp"
#include "live/scenario_file.hpp"
#include "report/frame.hpp"
#include "report/model.hpp"
#include "report/scene.hpp"

namespace segue::editor {
namespace {

/// An argument, which is empty or 0 where it is left out.
const Json& argument(const Json& arguments, std::string_view name) {
  static const Json absent;
  const Json* found = arguments.find(name);
  return found != nullptr ? *found : absent;
}

scenario::Literal literal(const Json& json) {
  if (json.kind == Json::Kind::boolean) return json.boolean;
  if (json.kind == Json::Kind::string) return json.text;
  return json.number;
}

JsonText report_places(const Graph& graph, const Places& places) {
  const auto object = [&](const auto& written) {
    return places.object_at(graph.files()[written.source.file].string(), written.source.at);
  };
  const auto mention = [&](const Mention& each) {
    return JsonText::object(
        {{"place", places.value_at(graph.files()[each.source.file].string(), each.source.at)},
         {"written", each.written},
         {"state", index(each.state)}});
  };
  return JsonText::object({{"states", JsonText::array(graph.states(), object)},
                           {"transitions", JsonText::array(graph.transitions(), object)},
                           {"mentions", JsonText::array(graph.mentions(), mention)}});
}

JsonText report_document(const std::pair<const std::string, Document>& entry) {
  const auto& [file, document] = entry;
  return JsonText::object({{"file", file},
                           {"text", document.text},
                           {"isEdited", document.is_edited()},
                           {"conflict", document.conflict}});
}

}  // namespace

Session::Session(Workspace workspace, Actor actor)
    : workspace_{std::move(workspace)}, actor_{actor}, playback_{actor_.graph} {
  for (const StateId group : first_folded(actor_.graph)) {
    folded_.insert(actor_.graph.state(group).name);
  }
  adopt(std::move(actor));
}

Result<JsonText> Session::call(std::string_view name, const Json& arguments) {
  const auto project = [&] { return report_project(); };
  if (name == "project") return project();
  if (name == "model") return report_model(actor_);
  if (name == "schema") return JsonText{json_schema(workspace_.registry())};
  if (name == "edit") return edit(arguments).map(project);
  if (name == "save") return save().map(project);
  if (name == "saveScenario") return save_scenario(argument(arguments, "name").text);
  if (name == "view") {
    set_view(arguments);
    return project();
  }
  if (name == "discard") {
    workspace_.discard_edits();
    workspace_.refresh();
    ++disk_revision_;
    reload();
    return project();
  }
  return play(name, arguments).map([&] { return report_tick(name, arguments); });
}

Result<void> Session::play(std::string_view name, const Json& arguments) {
  const std::string& subject = argument(arguments, "name").text;
  const double seconds = argument(arguments, "seconds").number;
  if (name == "step") return playback_.step(seconds);
  if (name == "rewind") return playback_.rewind(seconds);
  if (name == "request") return playback_.request(subject);
  if (name == "teleport") return playback_.teleport(subject);
  if (name == "cancel") return playback_.cancel(subject);
  if (name == "trigger") return playback_.trigger(subject);
  if (name == "set") return playback_.set(subject, literal(argument(arguments, "value")));
  if (name == "restart") {
    playback_ = Playback{actor_.graph};
    return {};
  }
  if (name != "look") return failure({}, "unknown-call", fmt::format("no call \"{}\"", name));
  if (workspace_.refresh()) {
    ++disk_revision_;
    reload();
  }
  return {};
}

Result<void> Session::edit(const Json& arguments) {
  if (argument(arguments, "revision").number != static_cast<double>(revision_)) {
    return failure({}, "stale", "the graph has changed meanwhile; make the edit again");
  }
  std::map<std::string, std::string> texts;
  for (const Json& text : argument(arguments, "texts").items) texts[text.key] = text.text;
  return workspace_.edit(texts).map([&] { reload(); });
}

Result<void> Session::save() {
  if (!loads_) return failure({}, "has-errors", "the graph has errors; mend or undo them first");
  ++revision_;
  return workspace_.save();
}

Result<JsonText> Session::save_scenario(const std::string& name) const {
  if (workspace_.is_edited()) {
    return failure({}, "unsaved", "save the graph first, as the scenario reads it from disk");
  }
  return write_scenario(workspace_, name, playback_.scenario()).map([](const auto& path) {
    return JsonText{path.string()};
  });
}

void Session::set_view(const Json& arguments) {
  folded_.clear();
  for (const Json& group : argument(arguments, "folded").items) folded_.insert(group.text);
  focus_ = argument(arguments, "focus").text;
  ++revision_;
}

void Session::reload() {
  ++revision_;
  Result<Actor> actor = workspace_.load().and_then([&](Actor loaded) {
    return playback_.reload(loaded.graph).map([&] { return std::move(loaded); });
  });
  loads_ = actor.has_value();
  if (actor) return adopt(std::move(*actor));
  findings_ = std::move(actor.error());
}

void Session::adopt(Actor actor) {
  actor_ = std::move(actor);
  places_ = report_places(actor_.graph, Places{workspace_});
  findings_ = actor_.warnings;
  for (check::Finding& fault : check::find_faults(actor_)) {
    findings_.push_back(std::move(fault.diagnostic));
  }
}

JsonText Session::report_project() const {
  const Graph& graph = actor_.graph;
  draw::Options view;
  for (std::size_t i = 0; const State& state : graph.states()) {
    const auto id = id_at<StateId>(i++);
    if (folded_.contains(state.name)) view.folded.push_back(id);
    if (focus_ == state.name) view.focus = id;
  }
  const Places places{workspace_};
  const auto finding = [&](const Diagnostic& each) {
    return JsonText::object({{"place", places.value_at(each.file, each.at)},
                             {"line", each.at.line},
                             {"code", each.code},
                             {"message", each.message},
                             {"isError", each.severity == Severity::error}});
  };
  return JsonText::object({
      {"title", workspace_.root().filename().string()},
      {"revision", revision_},
      {"diskRevision", disk_revision_},
      {"assets",
       JsonText::array(actor_.asset_files, [](const auto& path) { return path.string(); })},
      {"documents", JsonText::array(workspace_.documents(), report_document)},
      {"loads", loads_},
      {"findings", JsonText::array(findings_, finding)},
      {"places", places_},
      {"scene", report_scene(graph, view, playback_.character().current())},
  });
}

JsonText Session::report_tick(std::string_view name, const Json& arguments) const {
  const Character& character = playback_.character();
  const Graph& graph = character.graph();
  std::vector<JsonText> marks;
  for (const Event& event : name == "step" ? character.events() : std::span<const Event>{}) {
    const double time = playback_.time() - to_seconds(character.now() - event.time);
    if (auto mark = report_event(graph, event, time)) marks.push_back(std::move(*mark));
  }
  const Json& hovered = argument(arguments, "preview");
  return JsonText::object({
      {"revision", revision_},
      {"frame", report_frame(character, actor_.rig, playback_.time())},
      {"marks", JsonText::array(marks)},
      {"preview",
       hovered.text.empty() ? nullptr : report_plan(graph, character.plan(hovered.text))},
  });
}

}  // namespace segue::editor

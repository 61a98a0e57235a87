#include "load/loading.hpp"

#include <fmt/core.h>

#include <segue/graph/suggestion.hpp>

#include "expr/compile.hpp"

namespace segue {

Scope Loading::scope(const Site& site) const {
  return {definition, site.graph, site.group, problems.suggests()};
}

std::optional<StateId> Loading::find_state(const Site& site, const Name& name) {
  if (!name) return std::nullopt;
  const Result<StateId> id = scope(site).find_state(name.value);
  if (id && definition.state(*id).graph == site.graph) {
    definition.mentions.push_back({site.at(name.at), name.value, *id});
    return *id;
  }
  if (id) {
    problems.error(
        site.at(name.at), "other-graph",
        fmt::format("\"{}\" is in another graph; drive it with a subgraph controller", name.value));
  } else if (!lacks_graphs || name.value.find_first_of("/:") == std::string::npos) {
    problems.error(site.at(name.at), id.error());
  }
  return std::nullopt;
}

std::optional<VariableId> Loading::find_variable(const Site& site, const Name& name) {
  if (!name) return std::nullopt;
  const Result<VariableId> id = scope(site).find_variable(name.value);
  if (!id) {
    if (!lacks_graphs) problems.error(site.at(name.at), id.error());
    return std::nullopt;
  }
  definition.variables[index(*id)].used = true;
  return *id;
}

std::optional<ClipId> Loading::find_clip(const Site& site, const Name& name) {
  if (const auto own = site.file->clips.find(name.value); own != site.file->clips.end()) {
    return own->second;
  }
  const Result<ClipId> id = scope(site).find_clip(name.value);
  if (id) return *id;
  if (!lacks_assets && !lacks_graphs) problems.error(site.at(name.at), id.error());
  return std::nullopt;
}

std::optional<int> Loading::find_joint(const Site& site, const Name& name) {
  if (const auto id = joint_ids.find(name.value); id != joint_ids.end()) return id->second;
  if (lacks_assets || lacks_graphs) return std::nullopt;
  Suggestion suggestion{name.value};
  if (problems.suggests()) {
    for (const RawJoint& known : asset.joints) suggestion.consider(known.name);
  }
  problems.error(site.at(name.at), "unknown-joint",
                 fmt::format("no joint \"{}\"{}", name.value, suggestion.text()));
  return std::nullopt;
}

ExpressionId Loading::expression(const Site& site, const Json* json, ValueType type) {
  if (json == nullptr || json->kind == Json::Kind::null) return ExpressionId::none;
  const std::string source = json->kind == Json::Kind::string   ? json->text
                             : json->kind == Json::Kind::number ? fmt::format("{}", json->number)
                                                                : fmt::format("{}", json->boolean);
  std::vector<std::string> texts;
  Result<Program> program = compile(source, type, scope(site), texts);
  if (!program) {
    const Diagnostic& problem = program.error().front();
    if (!lacks_graphs || !problem.code.starts_with("unknown-")) {
      problems.error(site.at({json->at.line, json->at.column + 1 + problem.at.column}),
                     program.error());
    }
    return ExpressionId::none;
  }
  for (const std::string& text : texts) intern(text);
  for (const auto& [written, state] : program->states) {
    definition.mentions.push_back({site.at(json->at), written, state});
  }
  for (const Instruction& instruction : program->code) {
    if (instruction.op == Op::variable || instruction.op == Op::trigger) {
      definition.variables[instruction.id].used = true;
    }
  }
  definition.reads |= program->reads;
  definition.programs.push_back(std::move(*program));
  return id_at<ExpressionId>(definition.programs.size() - 1);
}

double Loading::intern(std::string_view text) {
  return definition.texts.try_emplace(text_value(text), text).first->first;
}

DrawPlace Loading::draw_place(std::uint64_t hash) {
  definition.draw_places.push_back(hash);
  return {static_cast<std::uint32_t>(definition.draw_places.size() - 1), hash};
}

}  // namespace segue

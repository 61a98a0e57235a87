#include <set>

#include <fmt/core.h>

#include "expr/compile.hpp"
#include "load/loading.hpp"

namespace segue {
namespace {

class Declarer {
 public:
  explicit Declarer(Loading& loading)
      : loading_{loading}, definition_{loading.definition}, problems_{loading.problems} {}

  void run(const std::filesystem::path& path) {
    const GraphFile* file = open(path, std::nullopt);
    if (file == nullptr) return;
    add_graph({.site = {file}}, name_of(*file), {file});
    definition_.machine_logic.resize(definition_.machines.size());
    definition_.state_logic.resize(definition_.states.size());
  }

 private:
  /// The files that something is inside, outermost first.
  using Chain = std::vector<const GraphFile*>;

  struct Parallel {
    const ParallelSpec* entry;
    Site site;
    Chain chain;
  };

  /// The graphs that one graph's files run beside it.
  struct Parallels {
    std::vector<Parallel> list;
    std::set<std::pair<std::string_view, std::filesystem::path>> names_and_paths;
  };

  /// Reads a file once, however often it is named. Null if it is of no use.
  const GraphFile* open(const std::filesystem::path& path, const std::optional<Source>& named_at) {
    if (problems_.stopped()) return nullptr;
    GraphFile*& file = loading_.files_by_path[path.lexically_normal()];
    if (file == nullptr) {
      file = &loading_.files.emplace_back();
      file->index = static_cast<std::uint32_t>(definition_.files.size());
      file->path = path;
      definition_.files.push_back(loading_.supplier.label(path));
      read(*file, definition_.files.back(), named_at);
    } else if (!has_room(*file, *named_at)) {
      return nullptr;
    }
    loading_.lacks_graphs |= !file->is_readable;
    return file->is_readable ? file : nullptr;
  }

  void read(GraphFile& file, const std::filesystem::path& path,
            const std::optional<Source>& named_at) {
    const Result<std::string> bytes = loading_.supplier.read_graph(file.path);
    if (!bytes && named_at) {
      const Diagnostic& problem = bytes.error().front();
      return problems_.error(*named_at, problem.code,
                             fmt::format("{}: {}", path_text(path), problem.message));
    }
    Result<Json> json =
        bytes.and_then([&](const std::string& text) { return parse_json(text, path_text(path)); });
    if (!json) return problems_.add(json.error().front());
    definition_.fingerprint = hash_of(*json, definition_.fingerprint);
    file.json = std::move(*json);

    const Json* version = file.json.find("version");
    if (version != nullptr && version->kind == Json::Kind::number && version->number != 1) {
      return problems_.error(
          file.at(version->at), "unknown-version",
          fmt::format("this segue reads version 1 of the format, not {}", version->number));
    }
    file.tally = Tally::of(file.json, bytes->size());
    if (!has_room(file, named_at.value_or(file.at(file.json.at)))) return;
    ValueReader reader{loading_.fields, loading_.report_in(file)};
    file.is_readable = reader.read(graph_file_shape(), &file.spec, file.json, "a graph file");
    add_variables(file);
  }

  const GraphFile* open_inside(const Name& name, const Site& site, Chain& chain) {
    if (!name) return nullptr;
    const Source source = site.at(name.at);
    const GraphFile* file = open(loading_.supplier.locate(site.file->path, name.value), source);
    if (std::ranges::count(chain, file) > 0) {
      problems_.error(source, "file-cycle", fmt::format("\"{}\" is inside itself", name.value));
      loading_.lacks_graphs = true;
      return nullptr;
    }
    if (chain.size() == max_file_depth) {
      problems_.limit(source, fmt::format("files are nested more than {} deep", max_file_depth));
      return nullptr;
    }
    chain.push_back(file);
    return file;
  }

  std::string name_of(const GraphFile& file) {
    if (file.spec.name) {
      check_name(file.at(file.spec.name.at), file.spec.name.value);
      return file.spec.name.value;
    }
    const std::string name = path_text(file.path.filename());
    return name.substr(0, name.find('.'));
  }

  void check_name(const Source& source, const std::string& name) {
    if (!name.empty() && name != "*" && name.find_first_of("/:") == std::string::npos) return;
    problems_.error(
        source, "invalid-name",
        fmt::format("\"{}\" cannot be a name: it must not be empty or \"*\", or hold / or :",
                    name));
  }

  void add_variables(const GraphFile& file) {
    for (const auto& [name, first] : file.spec.variables) {
      Variable variable{.name = name, .source = file.at(first.at)};
      if (const double* number = std::get_if<double>(&first.value)) {
        variable.initial = *number;
      } else if (const bool* truth = std::get_if<bool>(&first.value)) {
        variable.type = ValueType::boolean;
        variable.initial = *truth ? 1 : 0;
      } else {
        variable.type = ValueType::text;
        variable.initial = loading_.intern(std::get<std::string>(first.value));
      }
      add_variable(std::move(variable));
    }
    for (const auto& [name, lifetime] : file.spec.triggers) {
      add_variable({name, ValueType::trigger, lifetime.value, false, file.at(lifetime.at)});
    }
  }

  void add_variable(Variable variable) {
    const std::string& name = variable.name;
    if (name.empty() || name == "true" || name == "false" || name == "failed") {
      return problems_.error(variable.source, "invalid-name",
                             fmt::format("\"{}\" cannot be a variable's name", name));
    }
    const auto [id, is_new] =
        definition_.variable_ids.try_emplace(name, id_at<VariableId>(definition_.variables.size()));
    if (is_new) {
      if (definition_.variables.size() == max_variables) {
        problems_.limit(variable.source,
                        fmt::format("there are more than {} variables", max_variables));
      }
      const bool is_trigger = variable.type == ValueType::trigger;
      definition_.trigger_slots.push_back(
          is_trigger ? static_cast<std::uint32_t>(definition_.triggers++) : no_index);
      definition_.variables.push_back(std::move(variable));
    } else if (const Variable& first = definition_.variables[index(id->second)];
               first.type != variable.type) {
      problems_.error(
          variable.source, "type-clash",
          fmt::format("\"{}\" is {} here, but {} at {}:{}", name, described(variable.type),
                      described(first.type), path_text(definition_.files[first.source.file]),
                      first.source.at.line));
    }
  }

  void add_graph(WrittenGraph written, const std::string& name, const Chain& chain) {
    const auto id = id_at<GraphId>(definition_.machines.size());
    const GraphFile& file = *written.site.file;
    written.site = {&file, id, StateId::none, file.spec.defaults};
    Machine machine{.name = name,
                    .parent = written.entry_site.graph,
                    .first_state = next_state(),
                    .source = file.at(file.json.at)};
    if (written.entry != nullptr) {
      machine.name = definition_.machine(machine.parent).prefix + name;
      machine.prefix = machine.name + ':';
      if (!definition_.graph_ids.try_emplace(machine.name, id).second) {
        return problems_.error(written.entry_site.at(written.entry->file.at), "repeated-name",
                               fmt::format("there is another graph called \"{}\"", name));
      }
    }
    definition_.machines.push_back(machine);
    loading_.graphs.push_back(written);

    Parallels parallels;
    const StateId start = add_file(written.site, chain, 0, parallels);
    definition_.machines[index(id)].start = start;
    add_state({.name = machine.prefix + "(play)",
               .graph = id,
               .is_built_in = true,
               .once = true,
               .source = machine.source},
              {nullptr, written.site});
    definition_.machines[index(id)].end_state = next_state();

    for (Parallel& parallel : parallels.list) {
      const ParallelSpec& entry = *parallel.entry;
      if (entry.name) check_name(parallel.site.at(entry.name.at), entry.name.value);
      if (const GraphFile* inner = open_inside(entry.file, parallel.site, parallel.chain)) {
        add_graph({{inner}, &entry, parallel.site}, entry.name ? entry.name.value : name_of(*inner),
                  parallel.chain);
      }
    }
    definition_.machines[index(id)].end = id_at<GraphId>(definition_.machines.size());
  }

  /// Adds the states of the site's file, and returns the one that it starts in.
  StateId add_file(const Site& site, const Chain& chain, int depth, Parallels& parallels) {
    const FileSpec& spec = site.file->spec;
    for (const ParallelSpec& entry : spec.graphs) {
      // An included file may name a graph that the file round it runs already.
      const std::filesystem::path path =
          loading_.supplier.locate(site.file->path, entry.file.value);
      if (parallels.names_and_paths.emplace(entry.name.value, path).second || depth == 0) {
        parallels.list.push_back({&entry, site, chain});
      }
    }
    return start_of(site, spec.start, add_states(spec.states, site, chain, depth, parallels));
  }

  /// Returns where the first of them starts.
  StateId add_states(const Placed<std::vector<Placed<StateSpec>>>& states, const Site& site,
                     const Chain& chain, int depth, Parallels& parallels) {
    if (states && states.value.empty()) {
      problems_.error(site.at(states.at), "no-states", "\"states\" is empty");
    }
    if (depth > max_group_depth) {
      problems_.limit(site.at(states.at),
                      fmt::format("groups are nested more than {} deep", max_group_depth));
    }
    const StateId first = next_state();
    for (const auto& [spec, at] : states.value) {
      const std::string prefix = site.group == StateId::none
                                     ? definition_.machine(site.graph).prefix
                                     : definition_.state(site.group).name + '/';
      if (prefix.size() + spec.name.value.size() > max_name_bytes) {
        problems_.limit(
            site.at(at),
            fmt::format("with its graph and groups, this state's name is longer than {} bytes",
                        max_name_bytes));
      }
      if (problems_.stopped()) break;
      const StateId id = add_state({.name = prefix + spec.name.value,
                                    .graph = site.graph,
                                    .parent = site.group,
                                    .is_group = spec.states || spec.include,
                                    .source = site.at(at)},
                                   {&spec, site});
      if (spec.name) name_state(id, site.at(spec.name.at), spec.name.value);
      if (definition_.state(id).is_group) add_group(id, spec, site, chain, depth + 1, parallels);
    }
    return first == next_state() ? StateId::none : definition_.state(first).start;
  }

  void name_state(StateId id, const Source& source, const std::string& name) {
    check_name(source, name);
    const auto [other, is_new] = definition_.state_ids.try_emplace(definition_.state(id).name, id);
    if (is_new) return;
    problems_.error(source, "repeated-name",
                    fmt::format("there is another state called \"{}\", on line {}", name,
                                definition_.state(other->second).source.at.line));
  }

  void add_group(StateId id, const StateSpec& spec, Site site, Chain chain, int depth,
                 Parallels& parallels) {
    site.group = id;
    StateId start = StateId::none;
    if (spec.states) {
      if (spec.include) {
        problems_.error(site.at(spec.include.at), "invalid-group",
                        "a group has \"states\" or \"include\", not both");
      }
      start = add_states(spec.states, site, chain, depth, parallels);
    } else if (const GraphFile* file = open_inside(spec.include, site, chain)) {
      const Site included{file, site.graph, id, file->spec.defaults.over(site.defaults)};
      loading_.states[index(id)].included = included;
      start = add_file(included, chain, depth, parallels);
    }
    definition_.states[index(id)].end = next_state();
    start = start_of(site, spec.start, start);
    if (start != StateId::none) definition_.states[index(id)].start = start;
  }

  StateId start_of(const Site& site, const Name& name, StateId otherwise) {
    if (otherwise == StateId::none || problems_.stopped()) return otherwise;
    const std::optional<StateId> start = loading_.find_state(site, name);
    if (start && (site.group == StateId::none || *start > site.group)) {
      return definition_.state(*start).start;
    }
    if (start) {
      problems_.error(site.at(name.at), "invalid-group",
                      fmt::format("\"{}\" is not inside this group", name.value));
    }
    return otherwise;
  }

  /// Counts one use of `file`.
  bool has_room(const GraphFile& file, const Source& used_at) {
    if (const std::optional<std::string> excess = (used_ += file.tally).excess()) {
      problems_.limit(used_at, *excess);
    }
    return !problems_.stopped();
  }

  [[nodiscard]] StateId next_state() const { return id_at<StateId>(definition_.states.size()); }

  StateId add_state(State state, const WrittenState& written) {
    state.start = next_state();
    state.end = id_at<StateId>(index(state.start) + 1);
    definition_.states.push_back(std::move(state));
    loading_.states.push_back(written);
    return definition_.states.back().start;
  }

  Loading& loading_;
  Definition& definition_;
  Problems& problems_;
  Tally used_;
};

}  // namespace

void declare(Loading& loading, const std::filesystem::path& path) { Declarer{loading}.run(path); }

}  // namespace segue

#pragma once

#include <deque>
#include <map>
#include <optional>

#include <segue/graph/supplier.hpp>

#include "definition.hpp"
#include "limits.hpp"
#include "load/problems.hpp"
#include "load/spec.hpp"
#include "load/tally.hpp"
#include "load/value_reader.hpp"

namespace segue {

struct GraphFile {
  std::uint32_t index = 0;
  std::filesystem::path path;  ///< As the supplier knows it.
  Json json;
  Tally tally;
  FileSpec spec;
  bool is_readable = false;
  NameMap<ClipId> clips;  ///< Its own, which come before those of other files with the same names.

  [[nodiscard]] Source at(Position position) const { return {index, position}; }
};

/// Where something is written: what its names and defaults depend on.
struct Site {
  const GraphFile* file = nullptr;
  GraphId graph{};
  StateId group = StateId::none;
  DefaultsSpec defaults;

  [[nodiscard]] Source at(Position position) const { return file->at(position); }
};

struct WrittenState {
  const StateSpec* spec = nullptr;  ///< Null for a built-in state.
  Site site;
  std::optional<Site> included;  ///< Of the file that gives a group its states.
};

struct WrittenGraph {
  Site site;
  const ParallelSpec* entry = nullptr;  ///< Null for the root.
  Site entry_site;
};

/// One load in progress. Each stage below adds to the definition.
struct Loading {
  Definition& definition;
  const LoadOptions& options;
  Supplier& supplier;
  Problems problems{definition};
  ValueReader::FieldCache fields;

  std::deque<GraphFile> files;
  std::map<std::filesystem::path, GraphFile*> files_by_path;
  std::vector<WrittenState> states;
  std::vector<WrittenGraph> graphs;
  RawAsset asset;
  NameMap<int> joint_ids;
  std::vector<std::filesystem::path> asset_files;
  std::vector<std::vector<ClipId>> more_clips;
  /// Some file could not be read, so a name that is unknown may well be in it.
  bool lacks_graphs = false;
  bool lacks_assets = false;
  std::uint32_t nodes = 0;

  [[nodiscard]] ValueReader::Report report_in(const GraphFile& file) {
    return [this, &file](Position at, std::string code, std::string message) {
      problems.error(file.at(at), std::move(code), std::move(message));
    };
  }

  // Look-ups that report what they cannot find.
  [[nodiscard]] Scope scope(const Site& site) const;
  [[nodiscard]] std::optional<StateId> find_state(const Site& site, const Name& name);
  [[nodiscard]] std::optional<VariableId> find_variable(const Site& site, const Name& name);
  [[nodiscard]] std::optional<ClipId> find_clip(const Site& site, const Name& name);
  [[nodiscard]] std::optional<int> find_joint(const Site& site, const Name& name);
  /// None if `json` is null or wrong.
  [[nodiscard]] ExpressionId expression(const Site& site, const Json* json, ValueType type);
  double intern(std::string_view text);
  [[nodiscard]] DrawPlace draw_place(std::uint64_t hash);
};

// The stages, in order.

/// Reads the graph files, and gives each graph, state and variable its id.
void declare(Loading& loading, const std::filesystem::path& path);
/// Imports the assets, and adds the clips that the files declare.
void load_clips(Loading& loading);
/// Fills in each state from its fields, controllers included.
void link_states(Loading& loading);
/// Turns groups, `"*"`, `defaults` and `once` into each state's ordered list of exits.
void lower_transitions(Loading& loading);
void link_layers(Loading& loading);
/// Makes the copies of clips whose roots are pinned.
void pin_roots(Loading& loading);
/// Places everything in the state block.
void lay_out(Loading& loading);
/// Works out what the planner can know in advance.
void prepare_routes(Definition& definition);

/// Reads a controller of `state`.
[[nodiscard]] std::optional<Node> link_controller(Loading& loading, StateId state,
                                                  const Json& json);

}  // namespace segue

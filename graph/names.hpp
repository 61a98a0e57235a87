#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include <segue/graph/diagnostic.hpp>
#include <segue/graph/ids.hpp>

namespace segue {

struct Definition;

struct NameHash : std::hash<std::string_view> {
  using is_transparent = void;
};

/// A map that can be searched by a `string_view`.
template <class T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

/// Where names are looked up from: the innermost group first, then outward.
struct Scope {
  const Definition& definition;
  GraphId graph = GraphId::root;
  StateId group = StateId::none;
  bool suggests = true;  ///< Finding a near miss takes a pass over all names.

  /// A name with a colon is in another graph: one beneath this one, or beneath one above it.
  [[nodiscard]] Result<StateId> find_state(std::string_view name) const;
  [[nodiscard]] Result<GraphId> find_graph(std::string_view name) const;
  [[nodiscard]] Result<VariableId> find_variable(std::string_view name) const;
  [[nodiscard]] Result<ClipId> find_clip(std::string_view name) const;
};

}  // namespace segue

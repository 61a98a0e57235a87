#pragma once

#include <map>
#include <string>

#include <segue/graph/json.hpp>
#include <segue/scenario/json_text.hpp>

#include "live/workspace.hpp"

namespace segue::editor {

/// Turns lines and columns into JSON paths, which still hold after an edit elsewhere in the file.
/// See `Place` in protocol.ts.
class Places {
 public:
  explicit Places(const Workspace& workspace);

  /// Of the value that is written at `at`, or whose key is.
  [[nodiscard]] JsonText value_at(const std::string& file, Position at) const;
  /// Of the innermost object round that place.
  [[nodiscard]] JsonText object_at(const std::string& file, Position at) const;

 private:
  [[nodiscard]] JsonText find(const std::string& file, Position at, bool only_objects) const;

  std::map<std::string, Json> files_;
};

}  // namespace segue::editor

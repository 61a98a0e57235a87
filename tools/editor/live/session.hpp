#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include <segue/graph/json.hpp>
#include <segue/scenario/json_text.hpp>

#include "live/playback.hpp"
#include "live/workspace.hpp"

namespace segue::editor {

/// A graph that is being edited and played. It answers the calls that `Calls` in protocol.ts lists.
class Session {
 public:
  /// `actor` is what the workspace last loaded.
  Session(Workspace workspace, Actor actor);

  [[nodiscard]] Result<JsonText> call(std::string_view name, const Json& arguments);

 private:
  [[nodiscard]] Result<void> play(std::string_view name, const Json& arguments);
  [[nodiscard]] Result<void> edit(const Json& arguments);
  [[nodiscard]] Result<void> save();
  [[nodiscard]] Result<JsonText> save_scenario(const std::string& name) const;
  void set_view(const Json& arguments);
  /// Runs on in the edited graph, or in the last good one if it has errors.
  void reload();
  void adopt(Actor actor);

  [[nodiscard]] JsonText report_project() const;
  [[nodiscard]] JsonText report_tick(std::string_view name, const Json& arguments) const;

  Workspace workspace_;
  Actor actor_;  ///< The last that loaded.
  Playback playback_;
  JsonText places_ = nullptr;  ///< Of its states, its transitions and its uses of their names.
  Diagnostics findings_;
  bool loads_ = true;
  std::set<std::string> folded_;
  std::string focus_;
  std::uint64_t revision_ = 0;       ///< Counts the changes to what `report_project` gives.
  std::uint64_t disk_revision_ = 0;  ///< Counts those that came from the disk.
};

}  // namespace segue::editor

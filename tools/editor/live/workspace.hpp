#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include <segue/segue.hpp>

namespace segue::editor {

/// A graph file, and the edits to it that are not saved.
struct Document {
  std::string bytes;  ///< On disk, when it was last read or written.
  std::string saved;  ///< Those, as UTF-8.
  std::string text;
  bool conflict = false;  ///< It has been edited both here and on disk.

  [[nodiscard]] bool is_edited() const { return text != saved; }
};

/// The files of one graph. Edits are held in memory, and loaded from there, until they are saved.
class Workspace {
 public:
  Workspace(std::filesystem::path root, Registry registry);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] const Registry& registry() const { return registry_; }
  /// By their paths, as `Graph::files` and diagnostics give them.
  [[nodiscard]] const std::map<std::string, Document>& documents() const { return documents_; }
  [[nodiscard]] bool is_edited() const;

  /// Edits can add files from the graph's folder and below, but from nowhere else.
  [[nodiscard]] Result<Actor> load();
  /// Replaces the text of some documents: of all, or of none if one is not the graph's.
  Result<void> edit(const std::map<std::string, std::string>& texts);
  /// Writes each edited document in one step, or none if any has changed on disk meanwhile.
  Result<void> save();
  void discard_edits();
  /// Takes in what has changed on disk, and tells whether anything has.
  bool refresh();

 private:
  /// What tells that a file has changed, without reading it.
  struct Stamp {
    std::filesystem::file_time_type written;
    std::uintmax_t size = 0;
    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  [[nodiscard]] static Stamp stamp_of(const std::string& file);
  [[nodiscard]] Result<std::string> read(const std::string& file, std::size_t limit);

  std::filesystem::path root_;
  Registry registry_;
  std::map<std::string, Document> documents_;
  std::map<std::string, Stamp> stamps_;  ///< Of every file that a load has been let read.
};

}  // namespace segue::editor

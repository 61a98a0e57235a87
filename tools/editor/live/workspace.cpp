#include "live/workspace.hpp"

#include <algorithm>

#include <segue/files/replace_file.hpp>

#include "folder.hpp"

namespace segue::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

Result<Document> make_document(const std::string& file, const std::string& bytes) {
  return decode_text(bytes, file).map([&](const std::string& text) {
    return Document{bytes, text, text};
  });
}

bool is_on_disk(const std::string& file, const Document& document) {
  const Result<std::string> bytes = read_file(file, max_text_bytes);
  return bytes && *bytes == document.bytes;
}

}  // namespace

Workspace::Workspace(fs::path root, Registry registry)
    : root_{std::move(root)}, registry_{std::move(registry)} {}

bool Workspace::is_edited() const {
  return std::ranges::any_of(documents_, [](const auto& each) { return each.second.is_edited(); });
}

Workspace::Stamp Workspace::stamp_of(const std::string& file) {
  std::error_code missing;
  return {fs::last_write_time(file, missing), fs::file_size(file, missing)};
}

Result<std::string> Workspace::read(const std::string& file, std::size_t limit) {
  if (const auto open = documents_.find(file); open != documents_.end()) return open->second.text;
  if (is_edited() && !stamps_.contains(file) && !is_in_folder_of(root_, file)) {
    return failure(file, "outside-folder",
                   "the editor adds only files in the graph's folder; name this one in the graph "
                   "file with a text editor");
  }
  stamps_[file] = stamp_of(file);
  return read_file(file, limit);
}

Result<Actor> Workspace::load() {
  std::map<std::string, std::string> texts_read;
  const auto read_and_keep = [&](const fs::path& path, std::size_t limit) {
    Result<std::string> bytes = read(path.string(), limit);
    if (bytes && limit == max_text_bytes) texts_read[path.string()] = *bytes;
    return bytes;
  };
  Result<Actor> actor = load_graph(root_, registry_, {read_and_keep}).and_then(make_actor);
  if (!actor) return actor;
  for (const fs::path& path : actor->graph.files()) {
    const std::string file = path.string();
    if (documents_.contains(file)) continue;
    if (auto document = make_document(file, texts_read[file])) documents_[file] = *document;
  }
  return actor;
}

Result<void> Workspace::edit(const std::map<std::string, std::string>& texts) {
  for (const auto& [file, text] : texts) {
    if (!documents_.contains(file))
      return failure(file, "not-editable", "not a file of this graph");
    if (text.size() > max_text_bytes) return failure(file, "limit", "the text is too long");
  }
  for (const auto& [file, text] : texts) documents_[file].text = text;
  return {};
}

Result<void> Workspace::save() {
  for (const auto& [file, document] : documents_) {
    if (document.is_edited() && !is_on_disk(file, document)) {
      return failure(file, "conflict", "the file has changed on disk, so nothing was saved");
    }
  }
  for (auto& [file, document] : documents_) {
    if (!document.is_edited()) continue;
    std::string bytes{document.bytes.starts_with(byte_order_mark) ? byte_order_mark : ""};
    bytes += document.text;
    if (Result<void> written = replace_file(file, bytes); !written) return written;
    document = {std::move(bytes), document.text, document.text};
  }
  return {};
}

void Workspace::discard_edits() {
  for (auto& [file, document] : documents_) document.text = document.saved;
}

bool Workspace::refresh() {
  bool changed = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    const bool touched = std::exchange(stamp, now) != now;
    const auto open = documents_.find(file);
    if (open == documents_.end()) {
      changed = changed || touched;
      continue;
    }
    Document& document = open->second;
    if (!touched && (!document.conflict || document.is_edited())) continue;
    const bool differs = !is_on_disk(file, document);
    changed = changed || differs || document.conflict;
    document.conflict = differs && document.is_edited();
    if (!differs || document.conflict) continue;
    const auto fresh = read_file(file, max_text_bytes).and_then([&file = file](const auto& bytes) {
      return make_document(file, bytes);
    });
    if (fresh) {
      document = *fresh;
    } else {
      documents_.erase(open);  // The next load tries the disk, and reports what is wrong.
    }
  }
  return changed;
}

}  // namespace segue::editor

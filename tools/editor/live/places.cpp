#include "live/places.hpp"

#include <algorithm>
#include <utility>

namespace segue::editor {

Places::Places(const Workspace& workspace) {
  for (const auto& [file, document] : workspace.documents()) {
    if (Result<Json> json = parse_json(document.text, file)) files_[file] = std::move(*json);
  }
}

JsonText Places::value_at(const std::string& file, Position at) const {
  return find(file, at, false);
}

JsonText Places::object_at(const std::string& file, Position at) const {
  return find(file, at, true);
}

JsonText Places::find(const std::string& file, Position at, bool only_objects) const {
  std::vector<JsonText> path;
  std::ptrdiff_t object_depth = 0;
  const auto root = files_.find(file);
  for (const Json* json = root == files_.end() ? nullptr : &root->second; json != nullptr;) {
    const bool is_object = json->kind == Json::Kind::object;
    if (is_object) object_depth = std::ssize(path);
    const auto after = std::ranges::partition_point(json->items, [&](const Json& item) {
      const Position start = is_object ? item.key_at : item.at;
      return std::pair{start.line, start.column} <= std::pair{at.line, at.column};
    });
    if (after == json->items.begin()) break;
    path.push_back(is_object ? JsonText{after[-1].key} : JsonText{after - json->items.begin() - 1});
    json = &after[-1];
  }
  if (only_objects) path.erase(path.begin() + object_depth, path.end());
  return JsonText::object({{"file", file}, {"path", JsonText::array(path)}});
}

}  // namespace segue::editor

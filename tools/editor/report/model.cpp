#include "report/model.hpp"

#include <algorithm>
#include <cstring>

#include <glib.h>

#include <segue/graph/json.hpp>

#include "folder.hpp"
#include "report/base64.hpp"

namespace segue::editor {
namespace {

/// Of a model with its buffers and images. Past it, the page shows a stick figure.
constexpr std::size_t max_model_bytes = std::size_t{96} << 20;

bool has_extension(const std::filesystem::path& path, std::initializer_list<const char*> known) {
  return std::ranges::any_of(known, [&](const char* extension) {
    return g_ascii_strcasecmp(path.extension().c_str(), extension) == 0;
  });
}

/// All of a .gltf file, or the first chunk of a .glb.
std::string_view json_part(std::string_view bytes) {
  constexpr std::size_t length_at = 12;
  constexpr std::size_t chunk_at = 20;
  if (!bytes.starts_with("glTF") || bytes.size() < chunk_at) return bytes;
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[length_at], sizeof length);
  return bytes.substr(chunk_at, GUINT32_FROM_LE(length));
}

/// A replay gets sent to other people, so it takes in only a model's own kinds of file, and only
/// from the model's folder.
std::optional<std::string> read_part(const std::filesystem::path& model, const std::string& uri,
                                     std::size_t limit) {
  gchar* name = g_uri_unescape_string(uri.c_str(), nullptr);
  const std::filesystem::path path = path_beside(model, name != nullptr ? name : "");
  g_free(name);
  if (!has_extension(path, {".bin", ".png", ".jpg", ".jpeg", ".webp"})) return {};
  if (!is_in_folder_of(model, path)) return {};
  Result<std::string> bytes = read_file(path, limit);
  return bytes ? std::optional{std::move(*bytes)} : std::nullopt;
}

JsonText report_gltf(const std::filesystem::path& path) {
  const Result<std::string> bytes = read_file(path, max_model_bytes);
  if (!bytes) return nullptr;
  const Result<Json> json = parse_json(json_part(*bytes), path.string());
  if (!json) return nullptr;
  JsonText parts = JsonText::object();
  std::size_t room = max_model_bytes - bytes->size();
  for (const Json* list : {json->find("buffers"), json->find("images")}) {
    for (const Json& item : list != nullptr ? std::span{list->items} : std::span<const Json>{}) {
      const Json* uri = item.find("uri");
      if (uri == nullptr || uri->text.starts_with("data:")) continue;
      if (const auto part = read_part(path, uri->text, room)) {
        parts.add(uri->text, base64(std::as_bytes(std::span{*part})));
        room -= part->size();
      }
    }
  }
  return JsonText::object({{"bytes", base64(std::as_bytes(std::span{*bytes}))}, {"parts", parts}});
}

}  // namespace

JsonText report_model(const Actor& actor) {
  const auto gltf = std::ranges::find_if(actor.asset_files, [](const std::filesystem::path& path) {
    return has_extension(path, {".gltf", ".glb"});
  });
  const auto joint = [](const RawJoint& raw) {
    return JsonText::object({{"name", raw.name}, {"parent", raw.parent}});
  };
  return JsonText::object({
      {"joints", JsonText::array(actor.rig.joints(), joint)},
      {"morphNodes", JsonText::array(actor.rig.morphs(), &RawMorph::node)},
      {"gltf", gltf == actor.asset_files.end() ? nullptr : report_gltf(*gltf)},
  });
}

}  // namespace segue::editor

#include "document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <functional>
#include <span>
#include <tuple>

#include <rapidjson/document.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <segue/graph/json.hpp>

#include "members.hpp"

// tinygltf refuses sound files over parts that animation does not need (compressed meshes, empty
// fallback buffers), reads every image and buffer, drops animation channels that it does not know,
// and overflows the stack on deep nesting. So buffers and channels are listed here, and it is given
// a copy of the JSON that holds only the rest of what segue uses.

namespace segue::gltf {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  if (bytes.size() < offset + 4) refuse("the GLB file is cut short");
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

/// Takes a chunk off the front of `bytes`.
std::string_view take_chunk(std::string_view& bytes) {
  const std::size_t length = word_at(bytes, 0);
  if (bytes.size() < 8 + length) refuse("the GLB file is cut short");
  const std::string_view chunk = bytes.substr(8, length);
  bytes.remove_prefix(8 + length);
  return chunk;
}

/// The JSON chunk and the binary chunk.
std::pair<std::string_view, std::string_view> split_glb(std::string_view bytes) {
  if (word_at(bytes, 4) != 2) refuse("this is GLB version {}, not 2", word_at(bytes, 4));
  const std::size_t length = word_at(bytes, 8);
  if (length > bytes.size() || length < 20) refuse("the GLB file is cut short");
  bytes = bytes.substr(12, length - 12);
  if (bytes.substr(4, 4) != "JSON") refuse("the GLB file does not start with a JSON chunk");
  const std::string_view json = take_chunk(bytes);
  const bool has_binary = bytes.size() >= 8 && bytes.substr(4, 3) == "BIN";
  return {json, has_binary ? take_chunk(bytes) : std::string_view{}};
}

void keep_members(Value& object, std::initializer_list<std::string_view> names) {
  for (auto member = object.MemberBegin(); member != object.MemberEnd();) {
    const bool keep = std::ranges::find(names, text_of(&member->name)) != names.end();
    member = keep ? member + 1 : object.RemoveMember(member);
  }
}

/// tinygltf takes a member of the wrong type for a missing one, which would give a wrong pose.
void check_types(Value& root) {
  const auto check = [](Value& object, const char* kind, bool (Value::*is_right)() const, bool list,
                        std::initializer_list<const char*> names) {
    for (const char* name : names) {
      const Value* value = find(object, name);
      if (value == nullptr) continue;
      const bool right = list ? value->IsArray() &&
                                    std::all_of(value->Begin(), value->End(), std::mem_fn(is_right))
                              : (value->*is_right)();
      if (!right) refuse("the \"{}\" of {} has the wrong type", name, kind);
    }
  };
  for (Value& node : objects_in(root, "nodes")) {
    check(node, "a node", &Value::IsNumber, true,
          {"matrix", "translation", "rotation", "scale", "weights"});
    check(node, "a node", &Value::IsInt, true, {"children"});
    check(node, "a node", &Value::IsInt, false, {"mesh"});
  }
  for (Value& accessor : objects_in(root, "accessors")) {
    check(accessor, "an accessor", &Value::IsUint, false, {"bufferView", "byteOffset"});
  }
  for (Value& view : objects_in(root, "bufferViews")) {
    check(view, "a buffer view", &Value::IsUint, false, {"byteOffset", "byteStride"});
  }
  for (Value& skin : objects_in(root, "skins")) {
    check(skin, "a skin", &Value::IsInt, true, {"joints"});
    check(skin, "a skin", &Value::IsUint, false, {"inverseBindMatrices"});
  }
}

std::vector<BufferSource> list_buffers(Value& root) {
  std::vector<BufferSource> buffers;
  for (Value& buffer : objects_in(root, "buffers")) {
    const Value* length = find(buffer, "byteLength");
    if (length == nullptr || !length->IsUint()) refuse("buffer {} has no length", buffers.size());
    buffers.push_back({std::string{text_of(find(buffer, "uri"))}, length->GetUint()});
  }
  return buffers;
}

int index_in(Value& object, const char* name) {
  const Value* index = find(object, name);
  if (index == nullptr || !index->IsInt()) {
    refuse("an animation lacks a whole number for \"{}\"", name);
  }
  return index->GetInt();
}

ChannelSource read_channel(Value& channel, std::span<Value> samplers) {
  Value* target = find(channel, "target");
  if (target == nullptr || !target->IsObject()) refuse("an animation's channel has no target");
  Value& sampler = item(samplers, index_in(channel, "sampler"), "sampler");
  const Value* interpolation = find(sampler, "interpolation");
  ChannelSource source{std::nullopt, std::string{text_of(find(*target, "path"))},
                       index_in(sampler, "input"), index_in(sampler, "output"),
                       std::string{interpolation == nullptr ? "LINEAR" : text_of(interpolation)}};
  if (target->HasMember("node")) source.node = index_in(*target, "node");

  // A pointer to a node's property is a plain target in other words.
  constexpr std::string_view prefix = "/nodes/";
  const auto pointer = text_of(find(*target, "extensions", "KHR_animation_pointer", "pointer"));
  if (!pointer.empty()) source.path = pointer;
  if (pointer.starts_with(prefix)) {
    const char* end = pointer.data() + pointer.size();
    const char* slash =
        std::from_chars(pointer.data() + prefix.size(), end, source.node.emplace(-1)).ptr;
    if (slash != end) source.path.assign(slash + 1, end);
  }
  return source;
}

std::vector<AnimationSource> list_animations(Value& root) {
  std::vector<AnimationSource> animations;
  for (Value& source : objects_in(root, "animations")) {
    AnimationSource& animation = animations.emplace_back();
    animation.name = text_of(find(source, "name"));
    const std::span<Value> samplers = objects_in(source, "samplers");
    for (Value& channel : objects_in(source, "channels")) {
      animation.channels.push_back(read_channel(channel, samplers));
    }
  }
  return animations;
}

void simplify(rapidjson::Document& root) {
  auto& memory = root.GetAllocator();
  keep_members(root, {"asset", "accessors", "bufferViews", "meshes", "nodes", "skins"});
  for (Value& mesh : objects_in(root, "meshes")) {
    for (Value& primitive : objects_in(mesh, "primitives")) {
      keep_members(primitive, {"targets"});
      primitive.AddMember("attributes", Value{rapidjson::kObjectType}, memory);
    }
  }
  for (Value& accessor : objects_in(root, "accessors")) {
    accessor.RemoveMember("min");
    accessor.RemoveMember("max");
  }
  for (Value& skin : objects_in(root, "skins")) {
    if (!skin.HasMember("inverseBindMatrices")) skin.AddMember("inverseBindMatrices", -1, memory);
  }
}

/// glTF lets an integer be written as `1.0`, which tinygltf does not take for one.
void make_numbers_whole(Value& value, int depth) {
  if (depth > max_json_depth) refuse("the JSON nests deeper than {} levels", max_json_depth);
  if (value.IsObject()) {
    for (auto member = value.MemberBegin(); member != value.MemberEnd(); ++member) {
      make_numbers_whole(member->value, depth + 1);
    }
  } else if (value.IsArray()) {
    std::for_each(value.Begin(), value.End(),
                  [&](Value& each) { make_numbers_whole(each, depth + 1); });
  } else if (value.IsDouble() && std::abs(value.GetDouble()) < 1e15 &&
             std::trunc(value.GetDouble()) == value.GetDouble()) {
    value.SetInt64(static_cast<std::int64_t>(value.GetDouble()));
  }
}

tinygltf::Model load_model(const Value& root) {
  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer> writer{text};
  if (!root.Accept(writer)) refuse("the JSON holds a number that is out of range");
  tinygltf::Model model;
  std::string error;
  std::string warning;
  const bool loaded = tinygltf::TinyGLTF{}.LoadASCIIFromString(
      &model, &error, &warning, text.GetString(), static_cast<unsigned>(text.GetSize()), "");
  if (!loaded || !error.empty()) refuse("invalid glTF: {}", error.substr(0, error.find('\n')));
  return model;
}

}  // namespace

Document read_document(std::string_view bytes, const std::string& file) {
  Document document;
  std::string_view json = bytes;
  if (bytes.starts_with("glTF")) std::tie(json, document.binary_chunk) = split_glb(bytes);

  rapidjson::Document root;
  if (root.Parse<rapidjson::kParseIterativeFlag>(json.data(), json.size()).HasParseError()) {
    // segue's own reader knows lines and columns, but takes comments, which glTF does not.
    std::ignore = importing::or_refuse(parse_json(json, file));
    refuse("the JSON is not valid at byte {}", root.GetErrorOffset());
  }
  if (!text_of(find(root, "asset", "version")).starts_with("2.")) {
    refuse("this is not a glTF 2 file: \"asset\" does not give such a \"version\"");
  }
  make_numbers_whole(root, 1);
  check_types(root);
  document.buffers = list_buffers(root);
  document.animations = list_animations(root);
  simplify(root);
  document.model = load_model(root);
  return document;
}

}  // namespace segue::gltf

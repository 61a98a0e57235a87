#include <algorithm>
#include <cmath>
#include <cstring>
#include <type_traits>

#include "body.hpp"

namespace segue::baked {
namespace {

/// As long as a path on Linux. Each diagnostic repeats its file's name.
constexpr std::size_t max_name_bytes = 4096;

/// Takes texts and lists out of a body, but no more bytes than it has. FlatBuffers lets any number
/// of tables share one list, so a small file could otherwise fill the memory.
class Unpacker {
 public:
  explicit Unpacker(std::size_t body_bytes) : left_{body_bytes} {}

  [[nodiscard]] std::string text(const flatbuffers::String* stored) {
    take(stored->size());
    return stored->str();
  }

  /// A list of numbers or structs, as a type with the same bytes. They need not be aligned.
  template <class T, class Stored>
  [[nodiscard]] std::vector<T> numbers(const flatbuffers::Vector<Stored>* stored) {
    static_assert(sizeof(T) == sizeof(std::remove_pointer_t<Stored>));
    take(stored->size() * sizeof(T));
    std::vector<T> items(stored->size());
    if (!items.empty()) {
      std::memcpy(static_cast<void*>(items.data()), stored->Data(), items.size() * sizeof(T));
    }
    return items;
  }

 private:
  void take(std::size_t bytes) {
    require(bytes <= left_, "its parts overlap");
    left_ -= bytes;
  }

  std::size_t left_;
};

std::pair<std::string, std::uint32_t> unpack(const stored::Link& link, Unpacker& from) {
  return {from.text(link.written()), link.file()};
}

ClipName unpack(const stored::ClipName& clip, Unpacker& from) {
  return {from.text(clip.name()), from.text(clip.alias())};
}

RawEvent unpack(const stored::Event& event, Unpacker& from) {
  return {from.text(event.name()), event.at(), event.until()};
}

std::string unpack(const stored::MotionClip& clip, Unpacker& from) {
  return from.text(clip.name());
}

RawJoint unpack(const stored::Joint& joint, Unpacker& from) {
  const auto vector = [](const stored::Vector3* v) { return glm::vec3{v->x(), v->y(), v->z()}; };
  const stored::Vector4& q = *joint.rotation();
  return {from.text(joint.name()),
          joint.parent(),
          {vector(joint.translation()), {q.w(), q.x(), q.y(), q.z()}, vector(joint.scale())}};
}

RawSkin unpack(const stored::Skin& skin, Unpacker& from) {
  return {from.text(skin.name()), from.numbers<int>(skin.joints()),
          from.numbers<glm::mat4>(skin.inverse_binds())};
}

RawMorph unpack(const stored::Morph& morph, Unpacker& from) {
  return {from.text(morph.node()), from.text(morph.name()), morph.rest(), morph.joint()};
}

RootTrack unpack(const stored::RootTrack& stored, Unpacker& from) {
  RootTrack track{from.numbers<float>(stored.phases()), from.numbers<glm::vec4>(stored.places())};
  require(!track.phases.empty() && track.phases.size() == track.places.size(),
          "a root track needs one place for each phase");
  require(std::ranges::all_of(track.phases, [](float phase) { return phase >= 0 && phase <= 1; }) &&
              std::ranges::is_sorted(track.phases),
          "a root track's phases do not ascend from 0 to 1");
  for (const glm::dvec4 place : track.places) {
    require(std::isfinite(place.x + place.y + place.z + place.w), "a root track is not finite");
  }
  return track;
}

Pin unpack(const stored::Pin& stored, Unpacker& from) {
  Pin pin{{.clip = id_at<ClipId>(stored.clip()), .yaw = stored.yaw()}};
  if (stored.root() >= 0) pin.pinning.root = stored.root();
  if (stored.track() == nullptr) return pin;
  pin.track = unpack(*stored.track(), from);
  pin.track->turns = stored.yaw();
  return pin;
}

GraphFile unpack(const stored::GraphFile& file, Unpacker& from);
AssetFile unpack(const stored::AssetFile& file, Unpacker& from);
RawClip unpack(const stored::Clip& clip, Unpacker& from);

template <class Stored>
auto unpack_all(const flatbuffers::Vector<flatbuffers::Offset<Stored>>* tables, Unpacker& from) {
  std::vector<decltype(unpack(*tables->Get(0), from))> items;
  items.reserve(tables->size());
  for (const Stored* table : *tables) items.push_back(unpack(*table, from));
  return items;
}

GraphFile unpack(const stored::GraphFile& file, Unpacker& from) {
  require(file.text()->size() <= max_text_bytes, "a graph file is past the limit");
  require(file.name()->size() <= max_name_bytes, "a graph file's name is past the limit");
  const auto links = unpack_all(file.links(), from);
  return {from.text(file.name()), from.text(file.text()), {links.begin(), links.end()}};
}

AssetFile unpack(const stored::AssetFile& file, Unpacker& from) {
  require(file.name()->size() <= max_name_bytes, "an asset's name is past the limit");
  return {from.text(file.name()), unpack_all(file.clips(), from), file.is_more()};
}

RawClip unpack(const stored::Clip& clip, Unpacker& from) {
  const stored::FrameTrack& track = *clip.frames();
  return {.name = from.text(clip.name()),
          .alias = from.text(clip.alias()),
          .duration = clip.duration(),
          .events = unpack_all(clip.events(), from),
          .frames = {from.numbers<double>(track.times()), from.numbers<double>(track.frames()),
                     track.stepped(), from.text(track.format())}};
}

RawAsset unpack(const stored::Asset& stored, Unpacker& from) {
  require(stored.joints()->size() <= max_joints, "its joints are past the limit");
  RawAsset asset{unpack_all(stored.joints(), from), unpack_all(stored.skins(), from),
                 unpack_all(stored.morphs(), from), unpack_all(stored.clips(), from)};
  const Diagnostics problems = validate(asset, {});
  if (!problems.empty()) require(false, problems.front().message);
  for (int joint = 0; const RawJoint& raw : asset.joints) {
    require(raw.parent < joint++, "a joint comes before its parent");
  }
  return asset;
}

}  // namespace

Ingredients read_ingredients(const stored::Body& body, std::size_t body_bytes) {
  require(body.graph_files()->size() > 0, "it has no graph");
  Unpacker from{body_bytes};
  return {unpack_all(body.graph_files(), from), unpack_all(body.asset_files(), from),
          unpack(*body.asset(), from), unpack_all(body.pins(), from),
          unpack_all(body.root_motion_clips(), from)};
}

}  // namespace segue::baked

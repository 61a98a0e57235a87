#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "fields.hpp"
#include "model.hpp"

namespace segue::mmd {
namespace {

enum BoneFlag : std::uint16_t {
  tail_is_bone = 0x0001,
  is_ik_goal = 0x0020,
  inherits_in_model = 0x0080,
  inherits_rotation = 0x0100,
  inherits_translation = 0x0200,
  has_fixed_axis = 0x0400,
  has_local_axes = 0x0800,
  follows_physics = 0x1000,
  has_outer_parent = 0x2000,
};

enum MorphKind : std::uint8_t {
  group_morph = 0,
  vertex_morph = 1,
  bone_morph = 2,
  material_morph = 8,
  flip_morph = 9,
  impulse_morph = 10,
};

/// The header's settings. Each `_index` is the size in bytes of that kind of index.
struct Settings {
  std::uint8_t utf8, extra_uvs;
  std::uint8_t vertex_index, texture_index, material_index, bone_index, morph_index, body_index;
};

Settings read_settings(ByteReader& reader) {
  reader.take(4);  // The signature.
  const float version = reader.finite();
  if (version < 2 || version >= 3) {
    importing::refuse_as("unsupported", fmt::format("this is PMX {}, not 2.0 or 2.1", version));
  }
  const std::size_t size = reader.read<std::uint8_t>();
  if (size < sizeof(Settings)) reader.refuse("it is too short");
  const auto settings = reader.read<Settings>();
  reader.take(size - sizeof settings);
  for (const int index : {settings.vertex_index, settings.texture_index, settings.material_index,
                          settings.bone_index, settings.morph_index, settings.body_index}) {
    if (index != 1 && index != 2 && index != 4) reader.refuse("an index is not 1, 2 or 4 bytes");
  }
  return settings;
}

class PmxReader {
 public:
  explicit PmxReader(std::string_view bytes) : reader_{bytes} {}

  Model read() && {
    model_.name = read_names();
    skip_texts(2);
    skip_vertices();
    reader_.enter("faces");
    reader_.skip_list(settings_.vertex_index);
    reader_.enter("textures");
    skip_texts(reader_.count(4));
    skip_materials();
    read_bones();
    read_morphs();
    skip_display_frames();
    read_bodies();
    skip_physics_joints();
    return std::move(model_);
  }

 private:
  void skip_texts(std::size_t count) {
    for (; count > 0; --count) reader_.skip_list(1);
  }

  /// Gives the Japanese name, which is the one that motions use, and skips the English.
  std::string read_names() {
    std::string name = decode_(reader_.take(reader_.count(1)));
    skip_texts(1);
    return name;
  }

  int read_index(std::size_t size) {
    if (size == 1) return reader_.read<std::int8_t>();
    return size == 2 ? reader_.read<std::int16_t>() : reader_.read<std::int32_t>();
  }

  int read_bone_index() { return std::max(read_index(settings_.bone_index), -1); }

  void skip_vertices() {
    reader_.enter("vertices");
    const std::size_t bone = settings_.bone_index;
    const std::size_t attributes = 32 + 16 * std::size_t{settings_.extra_uvs};
    const std::array weights{bone, 2 * bone + 4, 4 * bone + 16, 2 * bone + 40, 4 * bone + 16};
    for (std::size_t left = reader_.count(attributes); left > 0; --left) {
      reader_.take(attributes);
      const auto skinning = reader_.read<std::uint8_t>();
      if (skinning >= weights.size()) reader_.refuse("unknown kind of skinning");
      reader_.take(weights[skinning] + 4);
    }
  }

  void skip_materials() {
    reader_.enter("materials");
    for (std::size_t left = reader_.count(80); left > 0; --left) {
      skip_texts(2);
      reader_.take(66 + 2 * std::size_t{settings_.texture_index});
      const bool shared_toon = reader_.read<std::uint8_t>() != 0;
      reader_.take(shared_toon ? 1 : settings_.texture_index);
      skip_texts(1);
      reader_.take(4);
    }
  }

  void read_bones() {
    reader_.enter("bones");
    // Constraints apply by deform layer, those that follow physics last, and then by bone.
    std::multimap<std::pair<bool, int>, Constraint> ordered;
    model_.bones.resize(reader_.count(28));
    for (int index = 0; Bone & bone : model_.bones) {
      bone.name = read_names();
      bone.position = read_position(reader_);
      bone.parent = read_bone_index();
      const auto layer = reader_.read<std::int32_t>();
      const auto flags = reader_.read<std::uint16_t>();
      const auto has = [&](BoneFlag flag) { return (flags & flag) != 0; };
      const std::pair order{has(follows_physics), layer};
      reader_.take(has(tail_is_bone) ? settings_.bone_index : 12);
      if (has(inherits_rotation) || has(inherits_translation)) {
        const Inheritance inheritance{index,
                                      read_bone_index(),
                                      reader_.finite(),
                                      has(inherits_rotation),
                                      has(inherits_translation),
                                      has(inherits_in_model)};
        if (inheritance.source >= 0) ordered.emplace(order, inheritance);
      }
      if (has(has_fixed_axis)) reader_.take(12);
      if (has(has_local_axes)) reader_.take(24);
      if (has(has_outer_parent)) reader_.take(4);
      if (has(is_ik_goal)) {
        IkChain chain = read_ik_chain(index);
        if (chain.effector >= 0) ordered.emplace(order, std::move(chain));
      }
      ++index;
    }
    for (auto& entry : ordered) model_.constraints.push_back(std::move(entry.second));
  }

  IkChain read_ik_chain(int goal) {
    IkChain chain{goal, read_bone_index(), reader_.read<std::uint32_t>(), reader_.finite()};
    for (std::size_t left = reader_.count(2); left > 0; --left) {
      IkLink link{read_bone_index()};
      if (reader_.read<std::uint8_t>() != 0) {
        // Mirroring z turns the angles about x and y the other way.
        const glm::dvec3 one = -read_position(reader_);
        const glm::dvec3 other = -read_position(reader_);
        link.limits = {glm::min(one, other), glm::max(one, other)};
      }
      if (link.bone >= 0) chain.links.push_back(link);
    }
    return chain;
  }

  void read_morphs() {
    reader_.enter("morphs");
    model_.morphs.resize(reader_.count(14));
    for (Morph& morph : model_.morphs) {
      morph.name = read_names();
      reader_.take(1);
      const auto kind = reader_.read<std::uint8_t>();
      morph.playable = kind != flip_morph && kind != impulse_morph;
      if (kind == group_morph) {
        morph.members.resize(reader_.count(5));
      } else if (kind == bone_morph) {
        morph.bones.resize(reader_.count(29));
      } else {
        reader_.skip_list(offset_size(kind));
      }
      for (GroupMember& member : morph.members) {
        member = {read_index(settings_.morph_index), reader_.finite()};
      }
      for (BoneOffset& moved : morph.bones) {
        moved = {read_bone_index(), {read_position(reader_), read_rotation(reader_)}};
      }
      // An editor leaves -1 where the morph or bone has been deleted.
      std::erase_if(morph.members, [](const GroupMember& member) { return member.morph == -1; });
      std::erase_if(morph.bones, [](const BoneOffset& moved) { return moved.bone == -1; });
    }
  }

  [[nodiscard]] std::size_t offset_size(std::uint8_t kind) const {
    if (kind == vertex_morph) return settings_.vertex_index + 12;
    if (kind < material_morph) return settings_.vertex_index + 16;  // Texture coordinates.
    if (kind == material_morph) return settings_.material_index + 113;
    if (kind == flip_morph) return settings_.morph_index + 4;
    if (kind == impulse_morph) return settings_.body_index + 25;
    reader_.refuse("unknown kind of morph");
  }

  void skip_display_frames() {
    reader_.enter("display frames");
    for (std::size_t left = reader_.count(13); left > 0; --left) {
      skip_texts(2);
      reader_.take(1);
      for (std::size_t items = reader_.count(2); items > 0; --items) {
        const bool is_morph = reader_.read<std::uint8_t>() != 0;
        reader_.take(is_morph ? settings_.morph_index : settings_.bone_index);
      }
    }
  }

  void read_bodies() {
    reader_.enter("rigid bodies");
    for (std::size_t left = reader_.count(70); left > 0; --left) {
      skip_texts(2);
      const int bone = read_bone_index();
      reader_.take(60);
      if (reader_.read<std::uint8_t>() != 0) model_.simulated.push_back(bone);
    }
  }

  void skip_physics_joints() {
    reader_.enter("physics joints");
    for (std::size_t left = reader_.count(107); left > 0; --left) {
      skip_texts(2);
      reader_.take(97 + 2 * std::size_t{settings_.body_index});
    }
  }

  ByteReader reader_;
  Settings settings_ = read_settings(reader_);
  Converter decode_{settings_.utf8 != 0 ? "UTF-8" : "UTF-16LE", "UTF-8"};
  Model model_;
};

}  // namespace

Model read_pmx(std::string_view bytes) { return PmxReader{bytes}.read(); }

}  // namespace segue::mmd
